package dev.hotloop.shell.benchmark;

import dev.hotloop.core.Installation;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Launch;
import dev.hotloop.core.measure.Run;
import dev.hotloop.core.plugin.Services;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.project.Sample;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.testing.ListeningSshd;
import dev.hotloop.core.testing.TestSshd;
import dev.hotloop.core.text.Formats;
import dev.hotloop.core.toolchain.Toolchain;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What a run costs on a target, beyond what it costs here. The server is on this machine. */
final class TargetBenchmark {
  private static final int TRIALS = 200;

  private TargetBenchmark() {}

  static List<Figure> measure() throws IOException {
    try (Scratch folder = Scratch.in(Installation.dataDirectory());
        var server = new ListeningSshd(folder.directory())) {
      Project project =
          ProjectLoader.open(
              Sample.named(Sample.DEMO).copyTo(folder.resolve("sample"), Job.silent()));
      Toolchain toolchain = server.toolchain();
      double here = overhead(project, Target.LOCAL, toolchain);
      double there =
          overhead(project, new Target("far", new Target.Ssh(TestSshd.HOST), "", ""), toolchain);
      return List.of(
          Figure.informing("A trial here, less the program's own time", Formats.seconds(here)),
          Figure.seconds("The same over SSH, with a new executable each time", there, 0.05));
    }
  }

  private static double overhead(Project project, Target target, Toolchain toolchain) {
    try (Workspace workspace =
            Workspaces.open(project, target, toolchain, new Services(List.of()), Job.silent());
        Scratch copies = Scratch.in(project.stateDirectory())) {
      Path built = workspace.builder().build(Variant.BASELINE, Job.silent()).executable();
      var overheads = new ArrayList<Double>();
      for (int trial = 0; trial < TRIALS; trial++) {
        // Bytes at its end make it another file, and change nothing that runs.
        Path copy =
            Files.writeString(
                Files.copy(built, copies.resolve("trial" + trial)),
                "" + trial,
                StandardOpenOption.APPEND);
        long start = System.nanoTime();
        try (Run run =
            workspace
                .measurer()
                .run(new Launch(copy, List.of(), Map.of(), 1), Job.silent())
                .requireCompleted()) {
          overheads.add(Figure.secondsSince(start) - run.seconds());
        }
      }
      return Figure.median(overheads);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
