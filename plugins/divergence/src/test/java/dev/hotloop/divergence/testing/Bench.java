package dev.hotloop.divergence.testing;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Installation;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Services;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.divergence.analysis.Uniformity;
import dev.hotloop.divergence.front.KernelCompiler;
import dev.hotloop.divergence.kernel.KernelNames;
import dev.hotloop.divergence.kernel.Survey;
import dev.hotloop.divergence.run.Layout;
import dev.hotloop.divergence.study.DivergeRequest;
import dev.hotloop.divergence.study.DivergenceResult;
import dev.hotloop.divergence.study.Diverger;
import dev.hotloop.divergence.study.Study;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A project of GPU code in a folder, for tests. */
public record Bench(Path folder) {
  /** Writes one source file, and a project file with these tables. */
  public static Bench of(Path folder, String name, String source, String tables) {
    TestProjects.write(folder.resolve(name), source);
    TestProjects.write(
        folder.resolve("hotloop.toml"), "[build]\nsources = [\"" + name + "\"]\n" + tables);
    return new Bench(folder);
  }

  /** A copy of a folder of the repository. */
  public static Bench copyOf(String original, Path folder) {
    FileTrees.copy(
        Installation.home().resolve(original), folder, file -> !file.endsWith(".hotloop"));
    return new Bench(folder);
  }

  public static String launch(String kernel, String grid, String block, String... arguments) {
    return "[[launch]]\nkernel = \"%s\"\ngrid = [%s]\nblock = [%s]\nargs = [%s]\n"
        .formatted(
            kernel,
            grid,
            block,
            Stream.of(arguments).map(each -> "{ " + each + " }").collect(Collectors.joining(", ")));
  }

  public static String buffer(String type, int count, String fill) {
    return "buffer = \"%s\", count = %d, fill = \"%s\"".formatted(type, count, fill);
  }

  public Project project() {
    return ProjectLoader.open(folder, Job.silent());
  }

  public Workspace workspace() {
    return Workspaces.open(project(), TestProjects.TOOLCHAIN, new Services(List.of()));
  }

  public Study study(DivergeRequest request) {
    try (Workspace workspace = workspace()) {
      return Diverger.study(workspace, request, Job.silent());
    }
  }

  public DivergenceResult analyse() {
    return study(DivergeRequest.of(false, false)).result();
  }

  public DivergenceResult run() {
    return study(DivergeRequest.of(true, false)).result();
  }

  public DivergenceResult fuse() {
    return study(DivergeRequest.of(false, true)).result();
  }

  /** Hands over each unit, analysed for warps of this width. */
  public void survey(int width, BiConsumer<KernelCompiler, Survey> use) {
    Project project = project();
    try (var compiler = new KernelCompiler(project, TestProjects.TOOLCHAIN)) {
      new KernelNames(project, compiler.units(Job.silent()))
          .assign(null)
          .forEach((unit, launches) ->
              use.accept(
                  compiler,
                  new Survey(unit, launches, new Survey.Settings(width, Uniformity.Rules.FULL))));
    }
  }

  /** Compiles a file of the folder to IR with the plain compiler, as a user would. */
  public String emit(String name, String... flags) {
    return Processes.run(
            TestProjects.TOOLCHAIN
                .command(Tool.CLANG, "-S", "-emit-llvm", "-w", "-nogpulib", "-o", "-", name)
                .with(flags)
                .in(folder),
            Job.silent())
        .orFail(HotloopException.Kind.PROGRAM_FAILED, "clang failed", "")
        .stdout();
  }

  public static int[] ints(Layout.Content content) {
    int[] values = new int[content.bytes().capacity() / Integer.BYTES];
    content.bytes().duplicate().order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(values);
    return values;
  }
}
