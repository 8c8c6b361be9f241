package dev.hotloop.tuning.export;

import static dev.hotloop.tuning.export.Checkout.quietly;
import static dev.hotloop.tuning.export.Checkout.succeed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.Services;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.project.Artifact;
import dev.hotloop.core.project.BuildPlan;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.text.Json;
import dev.hotloop.tuning.Programs;
import dev.hotloop.tuning.cli.ExportCommand;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ExportsTest {
  @TempDir Path root;

  private static Workspace open(Project project) {
    return Workspaces.open(project, new Services(List.of()));
  }

  private static Report export(Project project, String... arguments) {
    var command = new ExportCommand();
    new CommandLine(command).parseArgs(arguments);
    try (Workspace workspace = open(project)) {
      return command.run(workspace, Job.silent());
    }
  }

  @Test
  void theCommandWritesCleanScriptsForAFileWithAnAwkwardNameAndReplacesThem() {
    String name = Checkout.AWKWARD + " `x`*.c";
    Project project = TestProjects.single(root, name, Programs.SQUARES);
    Path recipe = TestProjects.write(root.resolve("mine.toml"), "version = 1\npasses = \"sroa\"\n");
    Path folder = root.resolve("new/tuned");

    export(project, "--recipe", recipe.toString(), "--to", folder.toString());
    Report again = export(project, "--recipe", folder + "/recipe.toml", "--to", folder.toString());

    assertThat(again.text()).contains("the program was not run", folder + "/hotloop.mk");
    assertThat(Json.MAPPER.valueToTree(again.json()).get("files"))
        .hasSameSizeAs(FileTrees.list(folder));
    quietly(Command.of(List.of("shellcheck", folder + "/recipe.sh")));
    quietly(Command.of(folder.resolve("hotloop-cc"), name, "-s").in(root));
    Command verbose = Command.of(folder.resolve("hotloop-cc"), "-c", name).in(root);
    assertThat(succeed(verbose.setting(Map.of("HOTLOOP_VERBOSE", "1"))).stderr())
        .contains("-passes=function(sroa)");
    assertThat(quietly(Command.of(root.resolve("a.out")))).isEqualTo("332833500\n");
    assertThatThrownBy(() -> export(project, "--to", "x")).hasMessageContaining("--recipe");
  }

  @Test
  void aFileOfTheUsersStopsTheExportBeforeAnythingIsWritten() {
    Project project = TestProjects.single(root, "main.c", Programs.SQUARES);
    for (String name : List.of("recipe.toml", "recipe.sh", "hotloop.mk")) {
      Path mine = TestProjects.write(root.resolve("for " + name).resolve(name), "mine");
      try (Workspace workspace = open(project)) {
        assertThatThrownBy(() ->
                Exports.write(workspace, Recipe.BASELINE, mine.resolveSibling(""), Job.silent()))
            .hasMessageContaining("which Hotloop did not write");
      }
      assertThat(FileTrees.list(mine.resolveSibling(""))).containsExactly(mine);
      assertThat(mine).hasContent("mine");
    }
    assertThatThrownBy(() -> Exports.requireWritable(root.resolve("main.c/tuned")))
        .hasMessageContaining("main.c is not a folder");
  }

  @Test
  void theExecutableRunsWithItsLibraryAndWithoutTheCache() {
    Project plain = Checkout.write(root).project("-fPIC");
    List<SourceUnit> units = plain.build().units();
    var plan =
        new BuildPlan.Compiled(
            List.of(
                new Artifact(
                    "libparts.so",
                    Artifact.Kind.SHARED_LIBRARY,
                    units.subList(1, 3),
                    root,
                    List.of()),
                new Artifact(
                    "app",
                    Artifact.Kind.EXECUTABLE,
                    units.subList(0, 1),
                    root,
                    List.of(new Artifact.LinkArtifact("libparts.so")))));
    var project = new Project("app", root, root, plan, plain.run(), plain.check(), List.of());
    Path output = TestProjects.write(root.resolve("out/fast"), "");
    try (Workspace workspace = open(project)) {
      Build build = workspace.builder().build(Variant.BASELINE, Job.silent());
      Exports.executable(build, output);
      Exports.executable(build, output);
    }
    FileTrees.delete(root.resolve(".hotloop"));

    assertThat(quietly(Command.of(output))).startsWith("0x1.");
    assertThat(FileTrees.list(root.resolve("out"))).hasSize(2);
    TestProjects.write(root.resolve("other/libparts.so"), "INPUT(-lm)");
    assertThatThrownBy(() -> Exports.requireWritableExecutable(project, root.resolve("other/app")))
        .hasMessageContaining("libparts.so, which is not a shared library");
  }

  @Test
  void theExecutableReplacesNothingButAnExecutable() {
    Project project = TestProjects.single(root, "main.c", Programs.SQUARES);
    Path script = TestProjects.write(root.resolve("run"), "#!/bin/sh\necho a script of mine\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    succeed(Command.of(List.of("gcc", "-c", "main.c")).in(root));
    try (Workspace workspace = open(project)) {
      Build build = workspace.builder().build(Variant.BASELINE, Job.silent());
      for (String name :
          List.of("main.c", "new.c", "main.o", "run", ".", "run/x", build.executable() + "")) {
        Path file = root.resolve(name);
        assertThatThrownBy(() -> Exports.requireWritableExecutable(project, file), name)
            .isInstanceOf(HotloopException.class);
        assertThatThrownBy(() -> Exports.executable(build, file), name)
            .isInstanceOf(HotloopException.class);
      }
    }
    assertThat(root.resolve("main.c")).hasContent(Programs.SQUARES);
    assertThat(script).content().contains("mine");
  }
}
