package dev.hotloop.core.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Installation;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.project.BuildPlan;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.text.Digest;
import dev.hotloop.core.toolchain.NativeProgram;
import dev.hotloop.core.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A target, with the connection to it, which is made when it is first needed. Thread-safe. */
public final class Device implements AutoCloseable {
  /** A device that restarts is back within their sum. */
  private static final List<Integer> RETRY_SECONDS = List.of(0, 1, 2, 4, 8, 15, 30);

  private static final String INSTALL =
      "cat >\"$0.$$\" && chmod u+x \"$0.$$\" && mv -f \"$0.$$\" \"$0\"";
  private static final String MISSING = "hotloop-agent-missing";
  private static final String START =
      "test -x \"$0\" || { echo " + MISSING + " >&2; exit 1; }; touch \"$0\"; exec \"$0\" \"$1\"";

  /** Work on the device. After a dropped connection it is done again from its start. */
  public interface Work<T> {
    T on(Mirror mirror) throws IOException;
  }

  private final Project project;
  private final Target target;
  private final Toolchain toolchain;
  private final Processor processor;
  private final Lock turn = new ReentrantLock();
  private final Map<NativeProgram, Path> helpers = new ConcurrentHashMap<>();
  private volatile @Nullable DeviceFacts facts;
  private volatile @Nullable Agent agent;
  private @Nullable Mirror mirror;
  private boolean reached;

  /** Asks the device what it is, unless the target says so. */
  public Device(Project project, Target target, Toolchain toolchain, Job job) {
    this.project = project;
    this.target = target;
    this.toolchain = toolchain;
    if (target.access() instanceof Target.Slurm) {
      throw HotloopException.badInput(
          target.name() + " is a Slurm partition, and Hotloop cannot submit jobs.",
          "Run Hotloop inside an allocation, or give the target `ssh = \"NODE\"`.");
    }
    boolean asks = target.access() != null && (target.triple().isEmpty() || target.cpu().isEmpty());
    processor =
        new Processor(
            !target.triple().isEmpty()
                ? target.triple()
                : asks ? facts(job).triple() : Installation.ARCHITECTURE + "-linux-gnu",
            !target.cpu().isEmpty() ? target.cpu() : asks ? facts(job).cpu() : Processor.GENERIC,
            target.sysroot().isEmpty() ? null : project.root().resolve(target.sysroot()));
    if (processor.sysroot() != null && !Files.isDirectory(processor.sysroot())) {
      throw HotloopException.badInput(
          "The sysroot of " + target.name() + ", " + processor.sysroot() + ", is not a folder.",
          "");
    }
    if (project.build() instanceof BuildPlan.Prebuilt) {
      throw HotloopException.badInput(
          project.name() + " is built already, so it cannot be built for " + target.name() + ".",
          "Open its sources.");
    }
  }

  public Target target() {
    return target;
  }

  public Processor processor() {
    return processor;
  }

  /** As in "pi (aarch64, cortex-a72)". */
  public String title() {
    return target.name()
        + " ("
        + processor.architecture()
        + ", "
        + (processor.cpu().equals("native") ? "the same processor as here" : processor.cpu())
        + ")";
  }

  /** The project, with the flags for this device. */
  public Project project() {
    return processor.adapt(project, !target.cpu().isEmpty());
  }

  /** Writes what its kernel reports of the caches into a folder, as it lies in /sys. */
  public void reportCaches(Path folder, Job job) {
    facts(job)
        .caches()
        .forEach((name, text) -> FileTrees.writeWhole(folder.resolve(name), text.getBytes(UTF_8)));
  }

  /** One of Hotloop's helpers, built here for the device. */
  public Path helper(NativeProgram program, Job job) {
    return helpers.compute(
        program,
        (_, known) ->
            known != null && Files.exists(known)
                ? known
                : processor.compile(program, project, toolchain, job));
  }

  private SshClient client() {
    if (target.access() instanceof Target.Ssh(String destination)) {
      return SshClient.of(destination, toolchain);
    }
    throw cannotRun();
  }

  /** The refusal for a target that cannot be reached. */
  public HotloopException cannotRun() {
    return HotloopException.badInput(
        "Nothing can be timed on " + target.name() + ", which only describes a processor.",
        "Give the target `ssh = \"HOST\"`. Without it there are `tune --no-measure`, and `tile --no-measure --machine FILE`.");
  }

  private DeviceFacts facts(Job job) {
    DeviceFacts known = facts;
    if (known == null) {
      job.progress("Asking " + target.name() + " what it is");
      known = DeviceFacts.ask(client(), job);
      facts = known;
    }
    return known;
  }

  public <T> T call(Work<T> work, Job job) {
    job.acquire(turn);
    try (var _ = job.onCancel(this::close)) {
      for (int attempt = 0; ; attempt++) {
        try {
          job.checkCancelled();
          return work.on(mirror != null ? mirror : connect(job));
        } catch (IOException e) {
          String evidence = drop();
          job.checkCancelled();
          if (!reached || attempt == RETRY_SECONDS.size()) {
            throw client().unreachable(evidence);
          }
          job.progress("The connection to " + target.name() + " has dropped; trying again");
          pause(RETRY_SECONDS.get(attempt), job);
        } catch (RuntimeException e) {
          // A reply may be half read.
          var _ = drop();
          throw e;
        }
      }
    } finally {
      turn.unlock();
    }
  }

  private Mirror connect(Job job) throws IOException {
    SshClient client = client();
    String store = facts(job).store();
    Path program = helper(Agent.PROGRAM, job);
    String path = store + "/files/" + new Digest().addContent(program).hex();
    try {
      return start(client.there("sh", "-c", START, path, store), store, job);
    } catch (IOException e) {
      if (agent == null || !agent.lastWords().contains(MISSING)) {
        throw e;
      }
      client.require(
          client
              .there("sh", "-c", "mkdir -p \"$1\" && " + INSTALL, path, store + "/files")
              .readingFrom(program),
          "Could not copy Hotloop's helper to " + client.destination() + ".",
          job);
      return start(client.there("sh", "-c", START, path, store), store, job);
    }
  }

  private Mirror start(Command command, String store, Job job) throws IOException {
    var started = new Agent(command, target.name());
    agent = started;
    job.checkCancelled();
    started.awaitGreeting();
    reached = true;
    mirror = new Mirror(started, store);
    return mirror;
  }

  /** Returns what the connection last said. */
  private String drop() {
    Agent last = agent;
    close();
    mirror = null;
    agent = null;
    return last == null ? "" : last.lastWords();
  }

  private static void pause(int seconds, Job job) {
    var cancelled = new CountDownLatch(1);
    try (var _ = job.onCancel(cancelled::countDown)) {
      var _ = cancelled.await(seconds, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Cancelled.");
    }
  }

  /** Ends the connection, and with it whatever runs there. A later call makes another. */
  @Override
  public void close() {
    Agent current = agent;
    if (current != null) {
      current.close();
    }
  }
}
