package dev.hotloop.cpi;

import dev.hotloop.core.plugin.Plugin;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.cpi.history.ProfilesCommand;
import dev.hotloop.cpi.report.ProfileSummarizer;
import dev.hotloop.cpi.sample.SamplingPlan;
import java.util.List;

/** Finds the hot loops, and their cycles per instruction. */
public final class CpiPlugin implements Plugin {
  public static final String ID = "cpi";

  @Override
  public String id() {
    return ID;
  }

  @Override
  public String name() {
    return "Profile";
  }

  @Override
  public int apiLevel() {
    return 1;
  }

  @Override
  public int order() {
    return 10;
  }

  @Override
  public List<ProjectCommand> commands() {
    return List.of(new ProfileCommand(), new ProfilesCommand());
  }

  @Override
  public List<Object> services() {
    return List.of(new CpiProfiler(SamplingPlan.DEFAULT), new ProfileSummarizer());
  }

  @Override
  public List<String> demoArguments() {
    return List.of("profile", "--top", "6");
  }
}
