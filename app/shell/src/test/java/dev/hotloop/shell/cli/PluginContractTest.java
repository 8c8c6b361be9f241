package dev.hotloop.shell.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.build.patch.Patch;
import dev.hotloop.core.code.SourceLoop;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.TimingPlan;
import dev.hotloop.core.measure.Verdict;
import dev.hotloop.core.plugin.Plugin;
import dev.hotloop.core.plugin.Plugins;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.core.plugin.RemedyProvider;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.core.profile.Profiler;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.text.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javafx.stage.Stage;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** Two plugins that know nothing of each other, driven through the command line. */
class PluginContractTest {
  private static final String PROGRAM =
      """
      #include <stdio.h>
      int main(int argc, char **argv) {
        unsigned long x = 1;
        for (int i = 0; i < argc * 100000; i++) x = x * 3 + i;
        printf("%lu\\n", x);
      }
      """;

  record Trial(int line, List<String> args, List<Verdict> verdicts, int stored) implements Report {
    @Override
    public String text() {
      return "line " + line + ": " + verdicts;
    }

    @Override
    public Object json() {
      return this;
    }
  }

  /** Finds the hottest loop through one service, and tries what another proposes for it. */
  @CommandLine.Command(name = "try")
  static final class TryCommand implements ProjectCommand {
    @CommandLine.Option(names = "--fail")
    boolean fail;

    @Override
    public Report run(Workspace workspace, Job job) {
      if (fail) {
        throw new IllegalStateException("a bug");
      }
      Profile profile =
          workspace
              .services()
              .first(Profiler.class)
              .orElseThrow()
              .profile(workspace, Variant.BASELINE, job);
      SourceLoop loop = profile.sourceLoops().getFirst().loop();
      Build baseline = workspace.builder().build(Variant.BASELINE, job);
      List<Verdict> verdicts =
          workspace.services().all(RemedyProvider.class).stream()
              .filter(Offer.class::isInstance)
              .map(provider ->
                  provider
                      .propose(
                          workspace,
                          new RemedyProvider.Request(List.of(loop), true, Duration.ZERO),
                          job)
                      .variant())
              .map(variant ->
                  workspace
                      .measurer()
                      .compare(
                          baseline,
                          baseline,
                          workspace.builder().build(variant, job),
                          new TimingPlan(Duration.ZERO, true),
                          job)
                      .verdict())
              .toList();
      workspace
          .store()
          .save(
              "trial", "try", loop, List.of(workspace.codeReader().read(baseline, job).snapshot()));
      return new Trial(
          loop.start().line(),
          workspace.project().run().args(),
          verdicts,
          workspace.store().results().size());
    }
  }

  private record TestPlugin(
      String id, String name, int apiLevel, List<ProjectCommand> commands, List<Object> services)
      implements Plugin {}

  /** It puts its name in the place of the factor in the loop's first line. */
  private record Offer(String name, Stage stage) implements RemedyProvider {
    @Override
    public Remedy propose(Workspace workspace, Request request, Job job) {
      String line = PROGRAM.lines().toList().get(request.regions().getFirst().start().line() - 1);
      return new Remedy(
          new Variant(
              name,
              Recipe.BASELINE,
              Patch.between("main.c", List.of(line), List.of(line.replace("* 3", "* " + name)))),
          "",
          List.of());
    }
  }

  private Path source;

  @BeforeEach
  void writeProgram(@TempDir Path folder) {
    source = TestProjects.write(folder.resolve("my proj é/main.c"), PROGRAM);
  }

  private static CliRun hotloop(Object... arguments) {
    var plugins = new ArrayList<>(Plugins.discover().all());
    plugins.add(new TestPlugin("asks", "Asks", 1, List.of(new TryCommand()), List.of()));
    plugins.add(
        new TestPlugin(
            "offers",
            "Offers",
            1,
            List.of(),
            List.of(
                new Offer("(3)", RemedyProvider.Stage.SOURCE),
                new Offer("5", RemedyProvider.Stage.SOURCE))));
    return CliRun.with(new Plugins(plugins, List.of()), arguments);
  }

  @Test
  void aPluginsCommandReachesEveryService() {
    CliRun run = hotloop("try", source, "--json", "--", "--json", "@a b").expecting(0);
    assertThat(Json.MAPPER.treeToValue(run.json(), Trial.class))
        .isEqualTo(
            new Trial(
                4, List.of("--json", "@a b"), List.of(Verdict.NO_DIFFERENCE, Verdict.WRONG), 1));
    assertThat(run.err()).contains("Compiling main.c");
    assertThat(hotloop("--help").out()).contains("try");
  }

  @Test
  void aPluginsFaultIsNoStackTrace() {
    assertThat(hotloop("try", source, "--fail").expecting(70).err()).contains("a bug");
  }
}
