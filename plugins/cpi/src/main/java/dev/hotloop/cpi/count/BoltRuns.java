package dev.hotloop.cpi.count;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.code.machine.ElfFile;
import dev.hotloop.core.code.machine.MachineInstruction;
import dev.hotloop.core.code.machine.MachineModule;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Launch;
import dev.hotloop.core.measure.Run;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.cpi.sample.Lineage;
import dev.hotloop.cpi.sample.SampledRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The instrumented runs of one build. */
final class BoltRuns {
  /** Threads that share a counter can be slowed this much. */
  private static final double SLOWDOWN = 50;

  private static final Pattern ABRUPT_EXIT = Pattern.compile("\\b(_exit|_Exit|quick_exit)\\b");

  private final Workspace workspace;
  private final Build build;
  private final SampledRun sampled;
  private final Scratch scratch;
  private final Job job;
  private final Set<String> notes = new LinkedHashSet<>();
  private final Map<Counts.Key, String> leftOut = new HashMap<>();

  BoltRuns(Workspace workspace, Build build, SampledRun sampled, Scratch scratch, Job job) {
    this.workspace = workspace;
    this.build = build;
    this.sampled = sampled;
    this.scratch = scratch;
    this.job = job;
  }

  Counts count(List<MachineModule> modules) {
    job.progress("Counting instructions");
    List<BoltModule> countable =
        modules.stream().flatMap(module -> prepare(module).stream()).toList();
    Map<String, List<Transfer>> edges = run("edges", countable, this::everyEdge);
    List<BoltModule> counted =
        countable.stream().filter(module -> edges.containsKey(module.code().name())).toList();
    Map<String, List<Transfer>> entries =
        run(
            "entries",
            counted.stream().filter(module -> !straightFunctions(module).isEmpty()).toList(),
            module -> only(module, straightFunctions(module)));
    var transfers = new ArrayList<ModuleTransfers>();
    for (BoltModule module : counted) {
      String name = module.code().name();
      transfers.add(
          new ModuleTransfers(
              module.code(),
              edges.getOrDefault(name, List.of()),
              entries.getOrDefault(name, List.of()).stream()
                  .collect(Collectors.toMap(Transfer::to, Transfer::count, Long::sum))));
    }
    if (sampled.samples().lineage() == Lineage.AWAITED_FORKS
        && transfers.stream().anyMatch(BoltRuns::mayBeCutShort)) {
      return Counts.unknown(
          "Counts and CPI are unknown: the program forks and may end by _exit, which saves no counts.");
    }
    return ProgramFlow.solve(transfers, new Callees(modules), leftOut, List.copyOf(notes));
  }

  /**
   * Forked processes share the counters, and each writes them as it exits. If the last one leaves
   * by _exit, an earlier state remains, in which that call has not been made yet.
   */
  private static boolean mayBeCutShort(ModuleTransfers counted) {
    Set<Long> ran = counted.transfers().stream().map(Transfer::from).collect(Collectors.toSet());
    return counted.module().functions().stream()
        .flatMap(function -> function.blocks().stream())
        .flatMap(block -> block.instructions().stream())
        .filter(instruction -> instruction.flow() == MachineInstruction.Flow.CALL)
        .anyMatch(call -> ABRUPT_EXIT.matcher(call.text()).find() && !ran.contains(call.address()));
  }

  private Optional<BoltModule> prepare(MachineModule module) {
    ElfFile elf = ElfFile.read(module.file());
    if (!elf.hasSection(".dynamic")) {
      unknownIn(
          module,
          "BOLT cannot count a program that is linked statically. Link it without -static, or pass --counter callgrind.");
      return Optional.empty();
    }
    if (!elf.hasSection(".rela.text")) {
      unknownIn(
          module,
          "it has no relocations. Link it with -Wl,--emit-relocs and do not strip it, or pass --counter callgrind.");
      return Optional.empty();
    }
    return Optional.of(new BoltModule(module, new BoltSymbols(elf.symbols())));
  }

  /** Their names. The C runtime's {@code _fini} is in every program, and not worth a run. */
  private static List<String> straightFunctions(BoltModule module) {
    return module.code().functions().stream()
        .filter(function -> FunctionFlow.isStraight(function) && !function.symbol().equals("_fini"))
        .flatMap(function -> module.symbols().namesAt(function.address()).stream())
        .toList();
  }

  private List<String> everyEdge(BoltModule module) {
    var options = new ArrayList<>(List.of("--conservative-instrumentation"));
    if (module.code().excerpt()) {
      options.addAll(
          only(
              module,
              module.code().functions().stream()
                  .flatMap(function -> module.symbols().namesAt(function.address()).stream())
                  .toList()));
    }
    return options;
  }

  private List<String> only(BoltModule module, List<String> functions) {
    Path list = scratch.resolve(module.code().name() + ".functions");
    try {
      Files.write(list, functions);
    } catch (IOException e) {
      throw HotloopException.io("write " + list, e);
    }
    return List.of("--funcs-file-no-regex=" + list);
  }

  /** Runs the workload with these modules instrumented, and returns what each wrote, by name. */
  private Map<String, List<Transfer>> run(
      String name, List<BoltModule> modules, Function<BoltModule, List<String>> options) {
    Copies copies = Copies.in(scratch.resolve(name));
    Path folder = copies.folder();
    var instrumented = new ArrayList<BoltModule>();
    for (BoltModule module : modules) {
      module
          .instrument(workspace.toolchain(), folder, options.apply(module), job)
          .ifPresentOrElse(
              complaint ->
                  unknownIn(module.code(), "BOLT could not instrument it (" + complaint + ")."),
              () -> instrumented.add(module));
    }
    if (instrumented.isEmpty() || !repeatsSampledRun(copies, instrumented)) {
      return Map.of();
    }
    var written = new HashMap<String, List<Transfer>>();
    for (BoltModule module : instrumented) {
      module
          .transfers(folder)
          .ifPresentOrElse(
              transfers -> written.put(module.code().name(), transfers),
              () ->
                  unknownIn(
                      module.code(),
                      "it saved no counts. It must be loaded, and the program must end by exit or by returning from main, not by _exit."));
    }
    return written;
  }

  private boolean repeatsSampledRun(Copies copies, List<BoltModule> instrumented) {
    List<Path> originals = instrumented.stream().map(module -> module.code().file()).toList();
    var launch =
        new Launch(
            copies.orOriginal(build.executable()),
            // The copy goes by the sampled program's name, which it may print or search from.
            List.of("/bin/bash", "-pc", "exec -a \"$0\" \"$@\"", build.executable().toString()),
            copies.environment(workspace.project(), build.executable(), originals),
            SLOWDOWN);
    try (Run run = workspace.measurer().run(launch, job)) {
      if (!Repetition.endsAlike(sampled, run)) {
        notes.add(
            "Counts and CPI are unknown: with counters in it, the program " + run.ending() + ".");
        return false;
      }
      Repetition.difference(workspace, sampled, run, job).ifPresent(notes::add);
      return true;
    }
  }

  private void unknownIn(MachineModule module, String why) {
    Counts none = Counts.unknownIn(module, why);
    notes.addAll(none.notes());
    leftOut.putAll(none.uncounted());
  }
}
