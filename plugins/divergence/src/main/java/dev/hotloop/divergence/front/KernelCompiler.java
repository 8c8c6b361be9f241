package dev.hotloop.divergence.front;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.ir.IrReader;
import dev.hotloop.core.code.worker.NativeWorker;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.core.job.Parallel;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.divergence.code.Unit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a project's GPU code into {@link Unit}s. Their files last until it is closed. */
public final class KernelCompiler implements AutoCloseable {
  /** All but the first are part of OpenCL 2.0, but clang 22 must be told that a GPU has them. */
  private static final List<String> OPENCL_FEATURES =
      List.of(
          "cl_khr_fp16",
          "__opencl_c_atomic_order_acq_rel",
          "__opencl_c_atomic_order_seq_cst",
          "__opencl_c_atomic_scope_device",
          "__opencl_c_atomic_scope_all_devices",
          "__opencl_c_work_group_collective_functions",
          "__opencl_c_program_scope_global_variables",
          "__opencl_c_images",
          "__opencl_c_read_write_images");

  private static final Pattern UNOPTIMIZED =
      Pattern.compile("(?m)^(attributes #\\d+ = \\{.*) optnone ");
  private static final Pattern SPACED_LAUNCH =
      Pattern.compile("<<([ \\t]+)<|>>([ \\t]+)>(?=\\s*\\()");

  private final Project project;
  private final Toolchain toolchain;
  private final NativeWorker worker = new NativeWorker();
  private final IrReader reader;
  private final Scratch scratch;
  private final AtomicInteger files = new AtomicInteger();

  public KernelCompiler(Project project, Toolchain toolchain) {
    this.project = project;
    this.toolchain = toolchain;
    reader = new IrReader(project, toolchain, worker);
    scratch = Scratch.in(project.stateDirectory());
  }

  public Project project() {
    return project;
  }

  public Toolchain toolchain() {
    return toolchain;
  }

  public NativeWorker worker() {
    return worker;
  }

  /** A name that no file has yet. */
  public Path newFile(String ending) {
    return scratch.resolve(files.incrementAndGet() + ending);
  }

  /** The units that define a kernel; at least one. */
  public List<Unit> units(Job job) {
    List<SourceUnit> sources = KernelSources.of(project);
    if (sources.isEmpty()) {
      throw HotloopException.badInput(
          project.name() + " has no GPU code.",
          "Open a .cu or .cl file, IR for NVPTX or AMDGPU, or a project that lists such files.");
    }
    List<Unit> all = Parallel.map(sources, source -> compile(source, job));
    List<Unit> units =
        all.stream().filter(unit -> isForGpu(unit) && !unit.kernels().isEmpty()).toList();
    if (!units.isEmpty()) {
      return units;
    }
    String first = name(sources.getFirst());
    if (all.stream().noneMatch(KernelCompiler::isForGpu)) {
      String triple = all.getFirst().code().triple();
      throw HotloopException.badInput(
          first
              + (triple.isEmpty()
                  ? " names no target."
                  : " is IR for " + triple + ", where nothing diverges."),
          "Its target triple must start with nvptx or amdgcn.");
    }
    throw HotloopException.badInput(
        sources.size() == 1
            ? first + " defines no kernel."
            : "None of the project's GPU files defines a kernel.",
        "A kernel is marked __global__, __kernel, ptx_kernel or amdgpu_kernel. A template needs a launch or an explicit instantiation in its file.");
  }

  private static boolean isForGpu(Unit unit) {
    return unit.isAmd() || unit.code().triple().startsWith("nvptx");
  }

  private String name(SourceUnit source) {
    return project.displayName(source.source().toString());
  }

  private Unit compile(SourceUnit source, Job job) {
    job.progress("Compiling " + name(source));
    Path ir;
    try (var _ = MachineLock.working(job)) {
      ir =
          source.language() == SourceUnit.Language.IR
              ? inRegisters(source, job)
              : emit(source, job);
    }
    IrReader.Exact read = reader.exact(ir, source.source(), job);
    boolean openCl =
        source.language() == SourceUnit.Language.OPENCL || read.code().triple().endsWith("nvcl");
    return new Unit(
        source.source(),
        ir,
        read,
        openCl ? Unit.Dialect.OPENCL : Unit.Dialect.CUDA,
        Headers.PATTERN);
  }

  /** A unit's code after a change. */
  public Unit reread(Unit unit, Path changed, Job job) {
    return unit.rewritten(changed, reader.exact(changed, unit.source(), job));
  }

  /** Runs {@code opt} on IR that is known to be valid, and returns the new file. */
  public Path opt(Path ir, List<String> options, Job job) {
    Path out = newFile(".ll");
    try (var _ = MachineLock.working(job)) {
      Processes.run(
              toolchain.command(Tool.OPT, "-S", ir.toString(), "-o", out.toString()).with(options),
              job)
          .orFail(HotloopException.Kind.PROGRAM_FAILED, "opt failed on the kernels' IR.", "");
    }
    return out;
  }

  /**
   * IR from {@code clang -O0} keeps every variable in private memory, of which nothing is known.
   */
  private Path inRegisters(SourceUnit source, Job job) {
    Path text = newFile(".ll");
    FileTrees.writeWhole(
        text,
        worker
            .call(new PrintRequest(toolchain.libLlvm().toString(), source.source().toString()), job)
            .getBytes(UTF_8));
    Matcher unoptimized = UNOPTIMIZED.matcher(String.join("\n", SourceText.lines(text)));
    if (!unoptimized.find()) {
      return text;
    }
    job.note(
        name(source) + " was compiled at -O0, so its variables were moved into registers first.");
    FileTrees.writeWhole(text, unoptimized.replaceAll("$1 ").getBytes(UTF_8));
    return opt(text, List.of("-passes=sroa<preserve-cfg>"), job);
  }

  private Path emit(SourceUnit source, Job job) {
    Path ir = newFile(".ll");
    boolean cuda = source.language() == SourceUnit.Language.CUDA;
    Path headers = Headers.folder(project);
    Architecture architecture = Architecture.of(source);
    Command command =
        toolchain
            .command(
                Tool.CLANG,
                "-O3",
                "-g",
                "-ffp-contract=on",
                "-fno-discard-value-names",
                "-fno-crash-diagnostics",
                "-w")
            .with(
                "--cuda-path=/nonexistent",
                "--cuda-feature=" + architecture.ptx(),
                "-isystem",
                headers.toString())
            .with("-include", headers.resolve(cuda ? Headers.CUDA : Headers.OPENCL).toString())
            .with(
                cuda
                    ? cudaFlags(source, architecture)
                    : List.of(
                        "-x",
                        "cl",
                        "--target=nvptx64-nvidia-nvcl",
                        "-march=" + architecture.gpu(),
                        "-Xclang",
                        "-cl-ext=+" + String.join(",+", OPENCL_FEATURES),
                        "-nogpulib",
                        "-I",
                        "."))
            .with(DeviceFlags.of(source))
            .with("-S", "-emit-llvm", source.source().toString(), "-o", ir.toString())
            .in(source.directory());
    ProcessResult result = Processes.run(command, job);
    // A host program names the version of OpenCL in a string, where it cannot be seen.
    if (!result.succeeded()
        && (cuda
            || source.flags().stream().anyMatch(flag -> flag.startsWith("-cl-std"))
            || !Processes.run(command.with("-cl-std=CL2.0"), job).succeeded())) {
      result.orFail(
          HotloopException.Kind.PROGRAM_FAILED,
          name(source) + " does not compile: " + firstError(result.stderr()),
          "Give the -D and -I options that it needs as `flags` under [build]. If another file includes it, open that one."
              + (cuda
                  ? " Hotloop has the headers of the CUDA runtime, but not those of its libraries: keep kernels apart from code that uses them."
                  : ""));
    }
    return ir;
  }

  private String firstError(String errors) {
    return project.displayName(
        errors
            .lines()
            .filter(line -> line.contains("error: "))
            .findFirst()
            .orElse("")
            .replaceFirst("(fatal )?error: ", ""));
  }

  private List<String> cudaFlags(SourceUnit source, Architecture architecture) {
    var flags =
        new ArrayList<>(
            List.of(
                "-x",
                "cuda",
                "--cuda-device-only",
                "--cuda-gpu-arch=" + architecture.gpu(),
                "-nocudainc",
                "-nocudalib",
                "--cuda-noopt-device-debug"));
    flags.addAll(architecture.macros());
    // Errors for clang that nvcc lets pass.
    flags.addAll(
        List.of("-Wno-reserved-user-defined-literal", "-Wno-register", "-Wno-c++11-narrowing"));
    SourceText text = SourceText.read(source.source());
    if (text.lines().stream().anyMatch(line -> line.matches(".*<<[ \\t]+<.*"))) {
      // So does "<< <", which Visual Studio's formatter makes of a launch.
      Path copy = newFile(".cu");
      List<String> joined =
          text.lines().stream()
              .map(line ->
                  SPACED_LAUNCH
                      .matcher(line)
                      .replaceAll(found -> found.group(1) == null ? ">>>$2" : "<<<$1"))
              .toList();
      FileTrees.writeWhole(copy, new SourceText(joined, text.charset()).bytes());
      flags.addAll(List.of("-Xclang", "-remap-file", "-Xclang", source.source() + ";" + copy));
    }
    return flags;
  }

  @Override
  public void close() {
    worker.close();
    scratch.close();
  }
}
