package dev.hotloop.model.testing;

import dev.hotloop.core.Installation;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Services;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.model.analysis.Compiled;
import dev.hotloop.model.evaluate.Formula;
import dev.hotloop.model.language.ModelFiles;
import dev.hotloop.model.language.Parameter;
import dev.hotloop.model.study.ModelRequest;
import dev.hotloop.model.study.Modeller;
import dev.hotloop.model.study.Study;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Models for tests. Those of C are for a machine of round numbers, so that nothing is measured. */
public final class Models {
  private static final String MACHINE =
      """
      param t_cycle = 1e-9, line_bytes = 64, peak_flops = 1e10
      param l1_bytes = 32768, l1_miss = 1e-9, l2_bytes = 1e6, l2_bandwidth = 5e10, l2_miss = 5e-9, l3_bytes = 1.6e7, l3_bandwidth = 3e10, l3_miss = 3e-8
      param core_bandwidth = 1e10, memory_bandwidth = 4e10
      param t_fork = 1e-7, t_fork_step = 5e-7, t_barrier = 2e-8, t_barrier_step = 2e-7
      param t_lock = 2e-8, t_lock_shared = 1e-7, t_atomic = 5e-9, t_atomic_shared = 3e-8, t_dispatch = 1e-9, t_dispatch_shared = 5e-8, t_border = 0
      """;

  private Models() {}

  public static Compiled compile(String text) {
    return new Compiled(ModelFiles.parse("test.pam", text), Job.silent());
  }

  public static double time(Compiled compiled, Compiled.Bound bound, double... values) {
    return compiled.time(bound, values, Formula.Effort.THOROUGH).number();
  }

  public static Path sample(Path folder) {
    FileTrees.copy(
        Installation.home().resolve("sample-projects/parallel-models"),
        folder,
        file -> !file.endsWith(".hotloop"));
    return folder;
  }

  public static Workspace open(Path path) {
    return Workspaces.open(
        ProjectLoader.open(path), TestProjects.TOOLCHAIN, new Services(List.of()));
  }

  public static Path machine(Path folder) {
    return TestProjects.write(folder.resolve("machines/round.pam"), MACHINE);
  }

  public static Study study(
      Path path, String function, Map<String, Double> values, boolean calibrate) {
    try (Workspace workspace = open(path)) {
      return Modeller.study(
          workspace,
          new ModelRequest(function, values, machine(workspace.project().root()), calibrate, false),
          Job.silent());
    }
  }

  /** The study's values, with some set by name: a name, a number, a name, and so on. */
  public static double[] values(Study study, Object... settings) {
    double[] values = study.values();
    List<String> names = study.result().parameters().stream().map(Parameter::name).toList();
    for (int i = 0; i < settings.length; i += 2) {
      values[names.indexOf((String) settings[i])] = ((Number) settings[i + 1]).doubleValue();
    }
    return values;
  }
}
