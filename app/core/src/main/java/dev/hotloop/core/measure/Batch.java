package dev.hotloop.core.measure;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.remote.Cluster;
import dev.hotloop.core.remote.Device;
import dev.hotloop.core.text.Formats;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Trials on their way through a cluster's queue. Not thread-safe. */
public final class Batch implements AutoCloseable {
  private static final int MOST_ROUNDS = 3;

  /** Slurm's usual MaxArraySize allows no more. */
  private static final int MOST_TASKS = 1000;

  private static final double STARTING_SECONDS = 120;

  /**
   * What came back.
   *
   * @param runs of the trials that were run. Each time is scaled as if its node's baseline had
   *     taken {@code baselineSeconds}
   */
  public record Results(double baselineSeconds, Map<String, List<Referee.Outcome>> runs) {}

  private final Project project;
  private final Device device;
  private final Cluster cluster;
  private final BatchFolder folder;
  private List<Cluster.Task> lastSeen = List.of();
  private boolean idle;

  Batch(Project project, Device device, Cluster cluster, BatchFolder folder) {
    this.project = project;
    this.device = device;
    this.cluster = cluster;
    this.folder = folder;
  }

  /**
   * Waits for the trials, and queues again those whose jobs failed or ran out of time. Cancelling
   * cancels the jobs, unless Hotloop is only {@link Job#leave left}; finished runs stay for a later
   * call. A failure closes the batch.
   *
   * @param wanted false ends the jobs, and gives what they have finished
   */
  public Results await(BooleanSupplier wanted, Job job) {
    try {
      for (int round = 0; ; round++) {
        watch(wanted, job);
        Results results = collect(job);
        List<Integer> missing =
            IntStream.rangeClosed(1, trials().size())
                .filter(program -> !results.runs().containsKey(trials().get(program - 1)))
                .boxed()
                .toList();
        if (missing.isEmpty() || Files.exists(withdrawal())) {
          return results;
        }
        if (round == MOST_ROUNDS
            || lastSeen.stream().anyMatch(task -> task.state().equals("CANCELLED"))) {
          if (results.runs().isEmpty() && round > 0) {
            throw failure();
          }
          job.note("Some trials were not run: their jobs ended as " + endings() + ".");
          return results;
        }
        try {
          submit(missing, round, job);
        } catch (HotloopException e) {
          if (results.runs().isEmpty()) {
            throw e;
          }
          job.note("Some trials were not run again. " + e.summary());
          return results;
        }
      }
    } catch (CancellationException e) {
      if (!job.isLeft() && !withdraw()) {
        job.note("Slurm does not answer. To cancel the jobs: scancel --name=" + name());
      }
      throw e;
    } catch (HotloopException e) {
      close();
      throw e;
    }
  }

  /** Cancels what is left of it, and deletes it. */
  @Override
  public void close() {
    if (!idle) {
      var _ = cluster.cancel(name());
    }
    FileTrees.delete(folder.path());
  }

  private List<String> trials() {
    return folder.plan().trials();
  }

  /** Of the latest array. */
  private String name() {
    return folder.path().getFileName() + "-" + folder.rounds();
  }

  private Path withdrawal() {
    return folder.path().resolve("withdrawn");
  }

  private boolean withdraw() {
    FileTrees.writeWhole(withdrawal(), new byte[0]);
    return cluster.cancel(name());
  }

  private void submit(List<Integer> programs, int round, Job job) {
    if (!lastSeen.isEmpty()) {
      job.note("Slurm jobs ended as " + endings() + ", and their trials were queued again.");
    }
    // In the end each goes alone, so that one which brings its job down takes no other with it.
    int tasks =
        Math.min(
            programs.size(), round == MOST_ROUNDS - 1 ? MOST_TASKS : cluster.settings().nodes());
    BatchFolder.Plan plan = folder.plan();
    double seconds =
        STARTING_SECONDS
            + (2.0 + Math.ceilDiv(programs.size(), tasks))
                * plan.passes()
                * ((plan.limit() + 1) * plan.baselineSeconds() + BatchFolder.MARGIN_SECONDS);
    // The node that serves single runs may be the one that these jobs wait for.
    device.release(job);
    List<String> script = folder.nextRound(programs, tasks);
    idle = false;
    cluster.submit(name(), tasks, Duration.ofSeconds((long) seconds << round), script, job);
  }

  private void watch(BooleanSupplier wanted, Job job) {
    idle = folder.rounds() == 0;
    if (!idle) {
      device.release(job);
    }
    for (long waited = 0; !idle; ) {
      if (!wanted.getAsBoolean() && !Files.exists(withdrawal())) {
        var _ = withdraw();
      }
      Optional<List<Cluster.Task>> answer = cluster.tasks(name(), job);
      lastSeen = answer.orElse(lastSeen);
      idle =
          answer.isPresent()
              ? lastSeen.stream().allMatch(task -> task.hasEnded() || task.isStuck())
              : Files.exists(withdrawal());
      if (idle && lastSeen.stream().anyMatch(Cluster.Task::isStuck)) {
        var _ = cluster.cancel(name());
      }
      if (!idle) {
        job.progress(
            answer.isEmpty()
                ? "Slurm does not answer; trying again"
                : "Timing " + trials().size() + " trials: " + doings());
        // The controller is shared, so a long wait asks it seldom.
        long pause = Math.clamp(waited / 10, 200, 15_000);
        job.sleep(Duration.ofMillis(pause));
        waited += pause;
      }
    }
  }

  private Results collect(Job job) {
    var attempts = new ArrayList<BatchAttempt>();
    var faults = new ArrayList<HotloopException>();
    for (Path path : folder.attempts()) {
      try {
        BatchAttempt.read(path, project, job).ifPresent(attempts::add);
      } catch (HotloopException e) {
        faults.add(e);
      }
    }
    if (attempts.isEmpty() && !faults.isEmpty()) {
      throw faults.getFirst();
    }
    faults.forEach(fault ->
        job.note("A node's runs are left out. " + fault.summary() + " " + fault.nextStep()));
    if (attempts.isEmpty()) {
      return new Results(folder.plan().baselineSeconds(), Map.of());
    }
    double common = Timing.median(attempts.stream().map(BatchAttempt::baselineSeconds).toList());
    var runs = new TreeMap<String, List<Referee.Outcome>>();
    for (BatchAttempt attempt : attempts) {
      attempt
          .outcomes()
          .forEach((program, outcomes) ->
              outcomes.stream()
                  .map(outcome ->
                      outcome instanceof Referee.Timed(double seconds)
                          ? new Referee.Timed(seconds * common / attempt.baselineSeconds())
                          : outcome)
                  .forEach(
                      runs.computeIfAbsent(trials().get(program - 1), _ -> new ArrayList<>())
                          ::add));
    }
    return new Results(common, runs);
  }

  /** As in "3 jobs running, 1 job pending (Resources)". */
  private String doings() {
    return lastSeen.stream()
        .collect(
            Collectors.groupingBy(
                task ->
                    task.state().toLowerCase(Locale.ROOT)
                        + (task.state().equals("PENDING") && !task.reason().equals("None")
                            ? " (" + task.reason() + ")"
                            : ""),
                TreeMap::new,
                Collectors.counting()))
        .entrySet()
        .stream()
        .map(count -> Formats.counted(count.getValue(), "job", "jobs") + " " + count.getKey())
        .collect(Collectors.joining(", "));
  }

  private String endings() {
    String states =
        lastSeen.stream()
            .map(task -> task.isStuck() ? "never started (" + task.reason() + ")" : task.state())
            .filter(state -> !state.equals("COMPLETED"))
            .distinct()
            .sorted()
            .collect(Collectors.joining(" or "));
    return states.isEmpty() ? "Slurm no longer says" : states;
  }

  private HotloopException failure() {
    String logs =
        folder.attempts().stream()
            .map(attempt -> attempt.resolve("log"))
            .filter(Files::exists)
            .flatMap(log -> SourceText.lines(log).stream())
            .distinct()
            .limit(10)
            .collect(Collectors.joining("\n"));
    return new HotloopException(
        HotloopException.Kind.PROGRAM_FAILED,
        "No trial was run on " + device.target().name() + ": the jobs ended as " + endings() + ".",
        logs,
        folder.attempts().isEmpty()
            ? "The nodes must be able to write to " + folder.path().getParent() + "."
            : "");
  }
}
