package dev.hotloop.divergence;

import dev.hotloop.core.plugin.Plugin;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.divergence.cli.DivergeCommand;
import dev.hotloop.divergence.kernel.LaunchDrafter;
import dev.hotloop.divergence.study.DivergenceSummarizer;
import java.util.List;

/** Shows which GPU branches split a warp and why, simulates launches, and fuses branches. */
public final class DivergencePlugin implements Plugin {
  public static final String ID = "divergence";

  @Override
  public String id() {
    return ID;
  }

  @Override
  public String name() {
    return "Divergence";
  }

  @Override
  public int apiLevel() {
    return 1;
  }

  @Override
  public int order() {
    return 40;
  }

  @Override
  public List<ProjectCommand> commands() {
    return List.of(new DivergeCommand());
  }

  @Override
  public List<Object> services() {
    return List.of(new LaunchDrafter(), new DivergenceSummarizer());
  }
}
