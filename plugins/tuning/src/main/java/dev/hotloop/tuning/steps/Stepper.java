package dev.hotloop.tuning.steps;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.build.Workshop;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.BuildPlan;
import dev.hotloop.tuning.compare.Outlines;
import dev.hotloop.tuning.passes.PassLists;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Follows one function through a list of passes. Nothing of the program runs. */
public final class Stepper {
  private static final Duration LIMIT = Duration.ofMinutes(2);

  /**
   * After a loop pass opt prints the loop or the whole file, but not the function. Past this much
   * text the whole file is not asked for, and loop passes that follow each other share a step.
   */
  private static final long MAX_FILE_DUMP_BYTES = 150L << 20;

  private final Workspace workspace;
  private final Workshop workshop;
  private final FunctionFinder.Found found;
  private final long maxFileDumpBytes;
  private final PassNames names;
  private final Job job;
  private final List<String> notes = new ArrayList<>();

  private Stepper(
      Workspace workspace,
      Workshop workshop,
      FunctionFinder.Found found,
      long maxFileDumpBytes,
      Job job) {
    this.workspace = workspace;
    this.workshop = workshop;
    this.found = found;
    this.maxFileDumpBytes = maxFileDumpBytes;
    this.job = job;
    names = new PassNames(new PassLists(workspace.toolchain()).catalog(job));
  }

  public static PassTrace trace(Workspace workspace, Recipe recipe, Subject subject, Job job) {
    return trace(workspace, recipe, subject, MAX_FILE_DUMP_BYTES, job);
  }

  static PassTrace trace(
      Workspace workspace, Recipe recipe, Subject subject, long maxFileDumpBytes, Job job) {
    if (workspace.project().build() instanceof BuildPlan.Prebuilt) {
      throw HotloopException.badInput(
          workspace.project().name() + " is a prebuilt program, which has no IR to run passes on.",
          "Name its `sources` or its `compile-commands` under [build] in hotloop.toml.");
    }
    Build build = workspace.builder().build(Variant.BASELINE, job);
    try (Workshop workshop = workspace.builder().workshop(build);
        var _ = MachineLock.working(job)) {
      FunctionFinder.Found found =
          new FunctionFinder(workspace, workshop, job).find(subject, recipe);
      return new Stepper(workspace, workshop, found, maxFileDumpBytes, job)
          .follow(recipe.files().getOrDefault(found.file(), recipe.defaults()));
    }
  }

  private PassTrace follow(Optimization optimization) {
    job.progress("Running the passes on " + found.function().name());
    var pipeline =
        new Optimization(
            pipeline(optimization) + "," + StepChain.END, optimization.optOptions(), List.of());
    var reader = new DumpReader(found.function().symbol());
    ProcessResult result = run(pipeline, reader, "-print-before-all", "-print-after-all");
    if (!result.succeeded() && reader.dumps().isEmpty()) {
      throw new HotloopException(
          HotloopException.Kind.PROGRAM_FAILED,
          "opt failed before any pass had run on " + found.function().name() + ".",
          result.evidence(),
          "Check the list's options.");
    }
    var chain = new StepChain(names);
    for (Dump dump : withLoopPasses(reader.dumps(), pipeline)) {
      job.checkCancelled();
      chain.add(dump);
    }
    boolean complete = result.succeeded() && !reader.isFull();
    if (complete) {
      chain.finish();
    } else {
      notes.addFirst(whyCut(result, reader, chain));
    }
    if (chain.hasMerged()) {
      notes.add(
          "Loop passes that follow each other share a step: "
              + found.file()
              + " is too large to print after each of them.");
    }
    return new PassTrace(
        found.file(),
        found.function(),
        found.frontEnd().functions(),
        found.frontEnd().callersOf(found.function()),
        chain.steps(),
        complete,
        List.copyOf(notes));
  }

  private String pipeline(Optimization optimization) {
    if (optimization.isPipeline()) {
      return optimization.passes();
    }
    Path source = workspace.project().root().resolve(found.file()).normalize();
    String level =
        !optimization.passes().isEmpty()
            ? optimization.passes()
            : workspace.project().build().units().stream()
                .filter(unit -> unit.source().normalize().equals(source))
                .map(Outlines::level)
                .findFirst()
                .orElse("O3");
    notes.add(
        "These are the passes of opt's default<"
            + level
            + ">. A build at this level is one call of clang, whose code can differ slightly.");
    return "default<" + level + ">";
  }

  /** Runs the list again, to get the whole function after the passes that changed a loop. */
  private List<Dump> withLoopPasses(List<Dump> dumps, Optimization pipeline) {
    var active = new TreeSet<String>();
    for (int i = 1; i < dumps.size(); i++) {
      Dump dump = dumps.get(i);
      if (dump.after() && dump.onLoop() && dump.fingerprint() != dumps.get(i - 1).fingerprint()) {
        active.add(names.of(dump.pass()));
      }
    }
    Predicate<Dump> wanted = dump -> dump.after() && active.contains(names.of(dump.pass()));
    long count = dumps.stream().filter(wanted).count();
    if (count == 0 || count * found.frontEnd().bytes() > maxFileDumpBytes) {
      return dumps;
    }
    var reader = new DumpReader(found.function().symbol());
    var _ =
        run(pipeline, reader, "-print-module-scope", "-print-after=" + String.join(",", active));
    var whole = new ArrayDeque<>(reader.dumps());
    var joined = new ArrayList<Dump>();
    for (Dump dump : dumps) {
      Dump next = whole.peek();
      boolean same =
          next != null
              && dump.after()
              && next.pass().equals(dump.pass())
              && next.unit().equals(dump.unit());
      joined.add(same ? whole.remove() : dump);
    }
    return joined;
  }

  private ProcessResult run(Optimization pipeline, DumpReader reader, String... printing) {
    return Processes.run(
        workshop
            .optCommand(found.file(), pipeline, LIMIT, job)
            .with(printing)
            .with("-filter-print-funcs=" + found.function().symbol()),
        reader,
        job);
  }

  private static String whyCut(ProcessResult result, DumpReader reader, StepChain chain) {
    if (reader.isFull()) {
      return "The steps end early: the function's versions are too many or too long to keep. Step through a shorter list.";
    }
    String where = chain.running().map(pass -> " in " + pass).orElse("");
    return result.timedOut()
        ? "The steps end early: opt was stopped"
            + where
            + " after "
            + LIMIT.toMinutes()
            + " minutes."
        : ("The steps end early: opt aborted"
                + where
                + ". "
                + result.stderr().lines().findFirst().orElse(""))
            .strip();
  }
}
