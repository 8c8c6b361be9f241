package dev.hotloop.core.remote;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Installation;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Slurm partition, through the commands on this machine. Its nodes see this machine's files. */
public record Cluster(Target.Slurm settings, Toolchain toolchain) implements Link {
  private static final String SERVE =
      "test -x \"$0\" || { echo \"The node does not see $0\" >&2; exit 1; }; store=$(mktemp -d) || exit; \"$0\" \"$store\"; rm -rf \"$store\"";

  private static final Set<String> ENDED =
      Set.of(
          "BOOT_FAIL",
          "CANCELLED",
          "COMPLETED",
          "DEADLINE",
          "FAILED",
          "NODE_FAIL",
          "OUT_OF_MEMORY",
          "PREEMPTED",
          "TIMEOUT");

  private static final Pattern STUCK =
      Pattern.compile(
          "(?i).*requeued.held.*|Partition(TimeLimit|NodeLimit|Config)|BadConstraints|Invalid\\w+|JobHoldMaxRequeue");

  private static final Duration PATIENCE = Duration.ofMinutes(1);

  /** One task of an array, in Slurm's words. */
  public record Task(String state, String reason) {
    public boolean hasEnded() {
      return ENDED.contains(state);
    }

    /** Whether it will wait for ever, unless someone steps in. A hold by a person is meant. */
    public boolean isStuck() {
      return state.equals("PENDING") && STUCK.matcher(reason).matches();
    }
  }

  /** Asking would take a wait in the queue. A target's `triple` says otherwise. */
  @Override
  public String architecture(Job job) {
    return Installation.ARCHITECTURE;
  }

  /** Without --unbuffered, Slurm holds back whatever does not end a line. */
  @Override
  public Command serve(Path agent) {
    return onNode("srun", "hotloop")
        .with("--unbuffered", "--quiet")
        .with(settings.options())
        .with("sh", "-c", SERVE, agent.toString());
  }

  @Override
  public boolean mend(Path agent, String lastWords, Job job) {
    return false;
  }

  @Override
  public HotloopException unreachable(String evidence) {
    return new HotloopException(
        HotloopException.Kind.TOOL_MISSING,
        "Could not get a node from Slurm.",
        evidence.strip(),
        "`"
            + onNode("srun", "hotloop").with(settings.options()).with("true").asShellLine()
            + "` must work, and the nodes must see the project's folder.");
  }

  /** Queues an array, whose tasks are numbered from 0 and write no log of Slurm's. */
  public void submit(String name, int tasks, Duration limit, List<String> script, Job job) {
    Command array =
        onNode("sbatch", name)
            .with(
                "--array=0-" + (tasks - 1) + "%" + settings.nodes(),
                "--time=" + Math.ceilDiv(limit.toSeconds(), 60),
                "--time-min=" + Math.ceilDiv(limit.toSeconds(), 4 * 60),
                "--requeue",
                "--output=/dev/null")
            .with(settings.options())
            .with(script);
    job.checkCancelled();
    // Not to be cut short, or a job could be queued after Cancel has looked for it.
    Processes.run(array.limitedTo(PATIENCE), Job.silent())
        .orFail(
            HotloopException.Kind.BAD_INPUT,
            "Slurm did not take the job.",
            "Check `slurm` under the target in hotloop.toml.");
  }

  /**
   * The tasks of that name that Slurm still knows; empty if it does not answer. A job's number may
   * be given out again, so jobs go by their names.
   */
  public Optional<List<Task>> tasks(String name, Job job) {
    Job unlogged = Job.silent();
    try (var _ = job.onCancel(unlogged::cancel)) {
      return Optional.of(
              Processes.run(
                  command("squeue")
                      .with(
                          "--noheader",
                          "--all",
                          "--array",
                          "--states=all",
                          "--name=" + name,
                          "--format=%T %r")
                      .limitedTo(PATIENCE),
                  unlogged))
          .filter(ProcessResult::succeeded)
          .map(result ->
              result
                  .stdout()
                  .lines()
                  .map(line ->
                      new Task(line.replaceFirst(" .*", ""), line.replaceFirst("\\S* ?", "")))
                  .toList());
    }
  }

  /** False if Slurm did not answer. */
  public boolean cancel(String name) {
    return Processes.run(
            command("scancel").with("--name=" + name).limitedTo(PATIENCE), Job.silent())
        .succeeded();
  }

  private Command onNode(String program, String name) {
    return command(program)
        .with("--job-name=" + name, "--exclusive", "--nodes=1", "--ntasks=1", "--chdir=/")
        .with(
            settings.partition().isEmpty()
                ? List.of()
                : List.of("--partition=" + settings.partition()));
  }

  /** Inside an allocation, srun would take a part of that. Filters would hide our jobs. */
  private Command command(String program) {
    String inherited =
        "SQUEUE_.*|SCANCEL_.*"
            + (System.getenv("SLURM_JOB_ID") == null ? "" : "|SLURM_(?!CONF|JWT).*");
    List<String> unset =
        System.getenv().keySet().stream()
            .filter(name -> name.matches(inherited))
            .map(name -> "--unset=" + name)
            .toList();
    return unset.isEmpty()
        ? found(program)
        : found(program)
            .under(Stream.concat(Stream.of("env"), unset.stream()).toArray(String[]::new));
  }

  private Command found(String program) {
    return Command.of(
        toolchain
            .onPath(program)
            .orElseThrow(() ->
                HotloopException.toolMissing(
                    program + " was not found on PATH.",
                    "Run Hotloop on a machine from which you submit jobs.")));
  }
}
