package dev.hotloop.shell.benchmark;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Installation;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.FolderCache;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.KernelLaunch;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.divergence.front.KernelCompiler;
import dev.hotloop.divergence.kernel.Kernel;
import dev.hotloop.divergence.run.Contents;
import dev.hotloop.divergence.run.Grid;
import dev.hotloop.divergence.run.Layout;
import dev.hotloop.divergence.run.Signature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A launch as PoCL or Oclgrind ran it.
 *
 * @param seconds from its start to its end, without compiling
 */
record OpenClRun(double seconds, List<Layout.Content> buffers) {
  static OpenClRun onPocl(KernelCompiler compiler, Kernel kernel, KernelLaunch launch) {
    return of(compiler, kernel, launch, command -> command);
  }

  static OpenClRun onOclgrind(KernelCompiler compiler, Kernel kernel, KernelLaunch launch) {
    return of(compiler, kernel, launch, command -> command.under("oclgrind"));
  }

  private static OpenClRun of(
      KernelCompiler compiler, Kernel kernel, KernelLaunch launch, UnaryOperator<Command> wrapper) {
    Grid grid = Grid.of(launch, kernel.width());
    var layout = new Layout(kernel.unit(), kernel.body(), launch, grid);
    Command command =
        Command.of(
                host(compiler),
                kernel.unit().source().toString(),
                kernel.name(),
                Integer.toString(grid.dimensions()))
            .with(
                Stream.concat(grid.blocks().stream(), grid.threads().shape().stream())
                    .map(String::valueOf)
                    .toList())
            .setting(Map.of("POCL_CACHE_DIR", compiler.newFile("-pocl").toString()));
    var files = new ArrayList<Path>();
    for (int i = 0; i < layout.fields().size(); i++) {
      Signature.Field field = layout.fields().get(i);
      Path file = compiler.newFile(".bin");
      if (field.isShared()) {
        command = command.with("local", Long.toString(Contents.bytes(launch.args().get(i))));
      } else if (launch.args().get(i) instanceof KernelLaunch.Buffer) {
        FileTrees.writeWhole(file, layout.contents().get(files.size()).toArray());
        files.add(file);
        command = command.with("buffer", file.toString());
      } else if (field.offset() == 0) {
        FileTrees.writeWhole(file, layout.parameterBytes(field.parameter()));
        command = command.with("value", file.toString());
      }
    }
    String printed =
        Processes.run(wrapper.apply(command), Job.silent())
            .orFail(
                HotloopException.Kind.PROGRAM_FAILED, kernel.name() + " failed under OpenCL.", "")
            .stdout();
    return new OpenClRun(
        Double.parseDouble(printed.strip()),
        IntStream.range(0, files.size())
            .mapToObj(
                i -> new Layout.Content(layout.contents().get(i).name(), "", read(files.get(i))))
            .toList());
  }

  private static ByteBuffer read(Path file) {
    try {
      return ByteBuffer.wrap(Files.readAllBytes(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path host(KernelCompiler compiler) {
    String source = Installation.home().resolve("benchmarks/divergence/opencl-run.c").toString();
    return new FolderCache(compiler.project(), "opencl-run")
        .get(
            "host",
            folder ->
                Processes.run(
                        compiler
                            .toolchain()
                            .command(Tool.CLANG, source, "-lOpenCL", "-o", "host")
                            .in(folder),
                        Job.silent())
                    .orFail(
                        HotloopException.Kind.TOOL_MISSING,
                        "The OpenCL host does not build.",
                        "Install ocl-icd-opencl-dev."))
        .resolve("host");
  }
}
