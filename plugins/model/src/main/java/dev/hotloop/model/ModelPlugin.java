package dev.hotloop.model;

import dev.hotloop.core.plugin.Plugin;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.model.cli.ModelCommand;
import dev.hotloop.model.study.ModelSummarizer;
import java.util.List;

/** Compiles a parallel program into a formula for its run time. */
public final class ModelPlugin implements Plugin {
  public static final String ID = "model";

  @Override
  public String id() {
    return ID;
  }

  @Override
  public String name() {
    return "Performance models";
  }

  @Override
  public int apiLevel() {
    return 1;
  }

  @Override
  public int order() {
    return 50;
  }

  @Override
  public List<ProjectCommand> commands() {
    return List.of(new ModelCommand());
  }

  @Override
  public List<Object> services() {
    return List.of(new ModelSummarizer());
  }
}
