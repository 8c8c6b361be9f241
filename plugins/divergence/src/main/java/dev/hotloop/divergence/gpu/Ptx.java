package dev.hotloop.divergence.gpu;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.divergence.code.Unit;
import dev.hotloop.divergence.front.Architecture;
import dev.hotloop.divergence.front.KernelCompiler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Turns IR into PTX, with what it needs of NVIDIA's or LLVM's device library if one is installed.
 */
public final class Ptx {
  private static final List<String> TOOLKITS =
      List.of(
          "/usr/local/cuda/nvvm",
          "/opt/cuda/nvvm",
          "/usr/lib/cuda/nvvm",
          "/usr/lib/nvidia-cuda-toolkit");
  private static final Pattern EXTERNAL =
      Pattern.compile(
          "(?m)^\\.extern \\.func\\s+(?:\\([^)]*\\)\\s*)?(?!vprintf|__assertfail|malloc|free)([\\w$]+)");

  private Ptx() {}

  public static Path of(KernelCompiler compiler, Unit unit, Path ir, Job job) {
    if (unit.isAmd()) {
      throw HotloopException.badInput(
          unit.source().getFileName() + " is code for an AMD GPU, which has no PTX.", "");
    }
    Toolchain toolchain = compiler.toolchain();
    // With debug information the driver does not optimise.
    Path plain = compiler.opt(ir, List.of("-strip-debug"), job);
    Architecture architecture = Architecture.of(unit);
    Path ptx = generate(compiler, architecture, plain, job);
    Optional<Path> library = library(toolchain, unit);
    if (!missing(ptx).isEmpty() && library.isPresent()) {
      Path linked =
          link(
              compiler,
              List.of(plain.toString(), "--only-needed", "--internalize", library.get().toString()),
              job);
      ptx =
          generate(
              compiler,
              architecture,
              compiler.opt(linked, List.of("-passes=default<O3>", "-disable-loop-unrolling"), job),
              job);
    }
    List<String> missing = missing(ptx);
    if (!missing.isEmpty()) {
      job.note(
          "The PTX of "
              + unit.source().getFileName()
              + " needs "
              + missing.stream().map(unit::name).distinct().collect(Collectors.joining(", "))
              + " from a library."
              + (library.isPresent()
                  ? ""
                  : unit.dialect() == Unit.Dialect.CUDA
                      ? " Set CUDA_HOME to a toolkit with libdevice."
                      : " Install it: sudo apt-get install libclc-" + toolchain.llvmMajor()));
    }
    return ptx;
  }

  static Path link(KernelCompiler compiler, List<String> inputs, Job job) {
    Path linked = compiler.newFile(".ll");
    Processes.run(
            compiler
                .toolchain()
                .command(Tool.LINK, "-S", "--suppress-warnings", "-o", linked.toString())
                .with(inputs),
            job)
        .orFail(HotloopException.Kind.PROGRAM_FAILED, "llvm-link failed on the kernels' IR.", "");
    return linked;
  }

  /** Only the IR's own multiply-adds are fused, so that two versions round alike. */
  private static Path generate(
      KernelCompiler compiler, Architecture architecture, Path ir, Job job) {
    Path ptx = compiler.newFile(".ptx");
    Command llc =
        compiler
            .toolchain()
            .command(
                Tool.LLC,
                "-O3",
                "-mtriple=nvptx64-nvidia-cuda",
                "-mcpu=" + architecture.gpu(),
                "-mattr=" + architecture.ptx(),
                "-nvptx-fma-level=0");
    Processes.run(llc.with(ir.toString(), "-o", ptx.toString()), job)
        .orFail(
            HotloopException.Kind.PROGRAM_FAILED, "llc could not turn the kernels into PTX.", "");
    return ptx;
  }

  private static List<String> missing(Path ptx) {
    return EXTERNAL
        .matcher(String.join("\n", SourceText.lines(ptx)))
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  private static Optional<Path> library(Toolchain toolchain, Unit unit) {
    Stream<Path> places =
        unit.dialect() == Unit.Dialect.OPENCL
            ? Stream.of(
                    toolchain.llvmHome().resolve("share/clc"),
                    Path.of("/usr/lib/clc"),
                    Path.of("/usr/share/clc"))
                .map(folder -> folder.resolve("nvptx64--nvidiacl.bc"))
            : Stream.concat(
                    Stream.of("CUDA_HOME", "CUDA_PATH")
                        .map(System::getenv)
                        .filter(Objects::nonNull)
                        .map(home -> home + "/nvvm"),
                    TOOLKITS.stream())
                .map(folder -> Path.of(folder, "libdevice", "libdevice.10.bc"));
    return places.filter(Files::isRegularFile).findFirst();
  }
}
