package dev.hotloop.cpi.count.callgrind;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.code.machine.ElfFile;
import dev.hotloop.core.code.machine.MachineModule;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Launch;
import dev.hotloop.core.measure.Run;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Workload;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.cpi.count.Copies;
import dev.hotloop.cpi.count.Repetition;
import dev.hotloop.cpi.sample.Hits;
import dev.hotloop.cpi.sample.Lineage;
import dev.hotloop.cpi.sample.SampledRun;
import dev.hotloop.cpi.sample.Samples;
import dev.hotloop.cpi.sample.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the workload under callgrind. */
final class Callgrind {
  sealed interface Outcome {}

  /** The traces are by the module's name. */
  record Traced(Map<String, Trace> traces, List<String> notes) implements Outcome {
    Trace of(MachineModule module) {
      return Objects.requireNonNull(traces.get(module.name()));
    }
  }

  /** The reason continues a sentence after a colon. */
  record Failed(String reason) implements Outcome {}

  /** Valgrind's own start, in seconds. */
  private static final double START = 0.5;

  /**
   * The time limit, as a multiple of the estimate: the slowdown varies tenfold between programs.
   */
  private static final double PATIENCE = 10;

  private static final List<String> OPTIONS =
      List.of(
          "--tool=callgrind",
          "--command-line-only=yes",
          "--vgdb=no",
          "--fair-sched=try",
          "--dump-instr=yes",
          "--dump-line=no",
          "--compress-pos=no",
          "--compress-strings=no",
          "--skip-plt=no",
          "--separate-recs=1");

  /**
   * A child starts with a copy of its parent's counts, and exec discards them. Dumping just before
   * either, which also sets them to zero, counts everything once.
   */
  private static final List<String> DUMP_BEFORE =
      Stream.of(
              "fork",
              "_Fork",
              "vfork",
              "posix_spawn",
              "posix_spawnp",
              "execve",
              "execveat",
              "fexecve")
          .flatMap(name -> Stream.of(name, name + "@*"))
          .map(name -> "--dump-before=" + name)
          .toList();

  private final Workspace workspace;
  private final Path started;
  private final List<MachineModule> modules;
  private final SampledRun sampled;
  private final Job job;

  Callgrind(
      Workspace workspace, Build build, List<MachineModule> modules, SampledRun sampled, Job job) {
    this.workspace = workspace;
    this.started = build.executable();
    this.modules = modules;
    this.sampled = sampled;
    this.job = job;
  }

  /** The advice to install valgrind, if it is missing. */
  Optional<String> missing() {
    return workspace.toolchain().find(Tool.VALGRIND).isPresent()
        ? Optional.empty()
        : Optional.of("valgrind is missing. Install it: sudo apt-get install valgrind");
  }

  /**
   * In seconds. It goes by the time in user code of all threads, since valgrind runs one thread at
   * a time.
   */
  double estimate(double slowdown) {
    Samples samples = sampled.samples();
    double cycles =
        samples.hits().values().stream().mapToDouble(Hits::weight).sum()
            - samples.hits().getOrDefault(Site.KERNEL, Hits.NONE).weight();
    return START
        + slowdown
            * (samples.clockHz() > 0 ? cycles / samples.clockHz() : sampled.output().cpuSeconds());
  }

  /**
   * Starts again, with a copy that has no debug information, for each file that valgrind rejects.
   */
  Outcome run(List<String> options, double estimate) {
    try (Scratch scratch = Scratch.in(workspace.project().stateDirectory())) {
      Copies copies = Copies.in(scratch.resolve("copies"));
      var copied = new LinkedHashSet<Path>();
      while (true) {
        Path folder = Files.createTempDirectory(scratch.directory(), "run");
        try (Run run = start(options, estimate, folder, copies, copied)) {
          Logs logs = Logs.in(folder);
          if (logs.unreadable().isEmpty()) {
            return failure(run, logs).orElseGet(() -> read(folder, copies, run, logs));
          }
          for (Path file : logs.unreadable()) {
            if (!copied.add(file) || !strip(file, copies)) {
              return new Failed(
                  "valgrind cannot read the debug information of "
                      + file.getFileName()
                      + ", and the run does not take a copy without it. Compile it with -gdwarf-4, or use valgrind 3.20 or later.");
            }
          }
        }
      }
    } catch (IOException e) {
      throw HotloopException.io("make a folder for callgrind", e);
    }
  }

  private boolean strip(Path file, Copies copies) {
    Command objcopy =
        workspace
            .toolchain()
            .command(
                Tool.OBJCOPY,
                "--strip-debug",
                "--remove-section=.gnu_debuglink",
                file.toString(),
                copies.of(file).toString());
    return !Files.exists(copies.of(file)) && Processes.run(objcopy, job).succeeded();
  }

  private Run start(
      List<String> options, double estimate, Path folder, Copies copies, Set<Path> copied) {
    String pattern = folder.toString().replace("%", "%%") + "/";
    Command valgrind =
        workspace
            .toolchain()
            .command(Tool.VALGRIND)
            .with(OPTIONS)
            .with(DUMP_BEFORE)
            .with(options)
            .with("--trace-children=" + (followsExec() ? "yes" : "no"))
            .with("--log-file=" + pattern + Logs.PREFIX + "%p")
            .with("--callgrind-out-file=" + pattern + DumpFolder.PREFIX + "%p");
    Workload workload = workspace.project().run();
    var environment = new HashMap<>(copies.environment(workspace.project(), started, copied));
    environment.put("DEBUGINFOD_URLS", "");
    Path program =
        copied.stream()
            .filter(file -> FileTrees.same(file, started))
            .findFirst()
            .map(copies::of)
            .orElse(started);
    double stretch = 1 + PATIENCE * estimate / (workload.timeout().toMillis() / 1e3);
    try (var _ = new DumpFolder(folder)) {
      return workspace
          .measurer()
          .run(new Launch(program, valgrind.arguments(), environment, stretch), job);
    }
  }

  /** Other programs run at full speed, unless they may lead to this one. */
  private boolean followsExec() {
    return !ElfFile.matches(started) || sampled.samples().lineage() == Lineage.SCATTERED;
  }

  private Optional<Outcome> failure(Run run, Logs logs) {
    Optional<String> reason = logs.fatalInstruction();
    if (reason.isEmpty() && !Repetition.endsAlike(sampled, run)) {
      reason =
          Optional.of(
              "under valgrind the program "
                  + run.ending()
                  + logs.complaint().map(text -> " (" + text + ")").orElse("")
                  + (run.timedOut() ? ". Give it a smaller workload, or link" : ". Link")
                  + " it with -Wl,--emit-relocs, so that BOLT can count it.");
    }
    return reason.map(Failed::new);
  }

  private Outcome read(Path folder, Copies copies, Run run, Logs logs) {
    MachineModule program = modules.getFirst();
    var dumps = new Dumps(modules, copies);
    Map<Path, String> files = DumpFolder.dumpsIn(folder);
    boolean whole = true;
    for (Path file : files.keySet()) {
      job.checkCancelled();
      whole &= dumps.read(file);
    }
    if (!whole || !Set.copyOf(files.values()).containsAll(logs.running(program.file()))) {
      return new Failed(
          "one of the program's processes was killed, or still ran at the end, so callgrind saved no counts for it.");
    }
    Map<String, Trace> traces =
        modules.stream().collect(Collectors.toMap(MachineModule::name, dumps::of));
    if (repeatsParents(program, traces.getOrDefault(program.name(), new Trace()))) {
      return new Failed(
          "the program forks in a way that callgrind cannot see, so each child repeats its parent's counts. If it is linked statically, do not strip it.");
    }
    return new Traced(
        traces, Repetition.difference(workspace, sampled, run, job).stream().toList());
  }

  /** Whether the program's first instruction has more counts than there can have been starts. */
  private boolean repeatsParents(MachineModule program, Trace trace) {
    ElfFile elf = ElfFile.read(program.file());
    boolean namesFork = elf.hasSection(".interp") || elf.hasSection(".symtab");
    return trace.instructions().getOrDefault(elf.entry(), 0L) > 1 && !(followsExec() && namesFork);
  }
}
