package dev.hotloop.shell.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.Installation;
import dev.hotloop.core.history.Summarizer;
import dev.hotloop.core.history.Summary;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Plugin;
import dev.hotloop.core.plugin.Plugins;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.testing.TestProjects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** Builds the example of docs/plugins.md, as its reader would. */
class OutsidePluginTest {
  @TempDir Path folder;

  @Test
  void theManualsExampleAddsACommandAndAnnotationsBesideBrokenJars() throws IOException {
    String manual = Files.readString(Installation.home().resolve("docs/plugins.md"));
    Path source =
        TestProjects.write(
            folder.resolve("LoopsPlugin.java"), manual.split("```java\n|```", -1)[1]);
    Path classes = folder.resolve("classes");
    assertThat(
            tool(
                "javac",
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                classes,
                source))
        .isZero();
    Path plugins = Files.createDirectory(folder.resolve("plugins"));
    jar(plugins.resolve("loops.jar"), classes, "org.example.LoopsPlugin");
    jar(plugins.resolve("classless.jar"), folder.resolve("empty"), "org.example.Gone");
    TestProjects.write(plugins.resolve("cut.jar"), "PK");

    Plugins loaded = Plugins.discover(plugins);
    Path program =
        TestProjects.write(
            folder.resolve("main.c"),
            "int main(int n, char **words) {\n  while (words[n % 7]) n += *words[n % 7];\n  return n;\n}\n");
    CliRun run = CliRun.with(loaded, "loops", program).expecting(0);
    assertThat(run.out()).contains("1 loops");
    assertThat(run.err())
        .contains("cut.jar was left out", "classless.jar could not be loaded", "org.example.Gone");
    assertThat(loaded.all())
        .extracting(Plugin::id)
        .contains("cpi", "tuning", "tiling", "divergence", "model", "loops");

    CliRun.with(loaded, "report", program, "--html", folder.resolve("r.html")).expecting(0);
    assertThat(folder.resolve("r.html")).content().contains("while (words", "A loop starts here");
  }

  @CommandLine.Command(name = "mine", aliases = "results")
  private static final class Namesake implements ProjectCommand {
    @Override
    public Report run(Workspace workspace, Job job) {
      return Report.of("the namesake ran", "");
    }
  }

  private record Faulty(String id, String name, int apiLevel, String kind)
      implements Plugin, Summarizer {
    @Override
    public List<ProjectCommand> commands() {
      return List.of(new Namesake());
    }

    @Override
    public List<Object> services() {
      return List.of(this);
    }

    @Override
    public Summary summarize(Workspace workspace, StoredResult result) {
      throw new NoClassDefFoundError("org/example/Gone");
    }
  }

  @Test
  void aFaultyPluginNeitherTakesACommandNorSpoilsAReport() {
    Path program = TestProjects.write(folder.resolve("main.c"), "int main(void) { return 0; }\n");
    CliRun.of("compare", program, "--passes", "O1", "--budget", "100ms").expecting(0);
    var plugins = new Plugins(List.of(new Faulty("faulty", "Faulty", 1, "comparison")), List.of());

    CliRun run = CliRun.with(plugins, "results", program).expecting(0);
    assertThat(run.out()).contains("O1 against");
    assertThat(run.err())
        .contains("plugin faulty was left out: another command has the name results");
    CliRun.with(plugins, "report", program, "--html", folder.resolve("r.html")).expecting(0);
    assertThat(folder.resolve("r.html")).content().contains("Faulty could not read this result");
  }

  private static void jar(Path file, Path classes, String plugin) {
    TestProjects.write(
        classes.resolve("META-INF/services/" + Plugin.class.getName()), plugin + "\n");
    assertThat(tool("jar", "-cf", file, "-C", classes, ".")).isZero();
  }

  private static int tool(String name, Object... arguments) {
    return java.util.spi.ToolProvider.findFirst(name)
        .orElseThrow()
        .run(
            System.out,
            System.err,
            Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
  }
}
