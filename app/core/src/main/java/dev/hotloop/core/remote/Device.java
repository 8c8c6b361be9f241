package dev.hotloop.core.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Installation;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.FolderCache;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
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
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A target, with the connection to it, which is made when it is first needed. Thread-safe. */
public final class Device implements AutoCloseable {
  public static final String UNLIKE_CORES =
      "It has cores of several kinds, and its scheduler chooses among them, whatever `cpu` says.";

  /** A device that restarts is back within their sum. */
  private static final List<Integer> RETRY_SECONDS = List.of(0, 1, 2, 4, 8, 15, 30);

  /** A cluster's node that has had nothing to do for this long is given back. */
  private static final Duration IDLE_LIMIT = Duration.ofSeconds(30);

  private static final Duration NODE_GRACE = Duration.ofSeconds(3);

  /** Work on the device. After a dropped connection it is done again from its start. */
  public interface Work<T> {
    T on(Mirror mirror) throws IOException;
  }

  private final Project project;
  private final Target target;
  private final Toolchain toolchain;
  private final Processor system;
  private final Processor processor;
  private final Lock turn = new ReentrantLock();
  private final Map<NativeProgram, Path> helpers = new ConcurrentHashMap<>();
  private final Map<String, Optional<String>> fetched = new ConcurrentHashMap<>();
  private volatile @Nullable DeviceFacts facts;
  private volatile @Nullable Agent agent;
  private @Nullable Mirror mirror;
  private boolean reached;
  private long calls;

  /** Asks the device what it is, unless the target says so. */
  public Device(Project project, Target target, Toolchain toolchain, Job job) {
    this.project = project;
    this.target = target;
    this.toolchain = toolchain;
    Path sysroot = target.sysroot().isEmpty() ? null : project.root().resolve(target.sysroot());
    if (sysroot != null && !Files.isDirectory(sysroot)) {
      throw HotloopException.badInput(
          "The sysroot of " + target.name() + ", " + sysroot + ", is not a folder.", "");
    }
    if (project.build() instanceof BuildPlan.Prebuilt) {
      throw HotloopException.badInput(
          project.name() + " is built already, so it cannot be built for " + target.name() + ".",
          "Open its sources.");
    }
    boolean asks = target.access() != null;
    String triple =
        !target.triple().isEmpty()
            ? target.triple()
            : Processor.triple(asks ? link().architecture(job) : Installation.ARCHITECTURE);
    system = new Processor(triple, Processor.GENERIC, sysroot);
    try {
      processor =
          new Processor(
              triple,
              !target.cpu().isEmpty() ? target.cpu() : asks ? facts(job).cpu() : Processor.GENERIC,
              sysroot);
    } catch (RuntimeException e) {
      close();
      throw e;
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

  /** The project as the user has it. */
  public Project original() {
    return project;
  }

  /** The project, with the flags for this device. */
  public Project project() {
    return processor.adapt(project, !target.cpu().isEmpty());
  }

  /** A compiler's flags, as they must be for this device. */
  public List<String> flags(List<String> own) {
    return processor.adapt(own, !target.cpu().isEmpty());
  }

  public boolean hasUnlikeCores(Job job) {
    return facts(job).unlikeCores();
  }

  /** Empty unless it is reached through Slurm. */
  public Optional<Cluster> cluster() {
    return target.access() instanceof Target.Slurm slurm
        ? Optional.of(new Cluster(slurm, toolchain))
        : Optional.empty();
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
                : system.compile(program, project, toolchain, job));
  }

  /**
   * Where a program or library that ran on the device can be read here. One of the device's own is
   * fetched. Empty if it is gone.
   */
  public Optional<String> readable(String path, Job job) {
    return Mirror.original(path).or(() -> fetched.computeIfAbsent(path, _ -> fetch(path, job)));
  }

  private Optional<String> fetch(String path, Job job) {
    try (Scratch scratch = Scratch.in(project.stateDirectory())) {
      String name = path.replaceFirst("(?s).*/", "");
      Path file = scratch.resolve(name);
      if (!call(
          there -> {
            there.fetch(path, file);
            return Files.exists(file);
          },
          job)) {
        return Optional.empty();
      }
      return Optional.of(
          new FolderCache(project, "device-files")
              .get(
                  new Digest().add(name).addContent(file).hex(),
                  folder -> Files.move(file, folder.resolve(name)))
              .resolve(name)
              .toString());
    }
  }

  private Link link() {
    return target.access() instanceof Target.Ssh(String destination)
        ? SshClient.of(destination, toolchain)
        : cluster().orElseThrow(this::cannotRun);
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
      known = call(there -> DeviceFacts.ask(there, system.architecture()), job);
      facts = known;
    }
    return known;
  }

  /**
   * Keeps this machine quiet, since the device may be its guest. A cluster's node is ours alone,
   * and may be long in coming.
   */
  public Job.Registration quiet(Job job) {
    return cluster().isPresent() ? () -> {} : MachineLock.timing(job);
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
            throw link().unreachable(evidence);
          }
          job.progress("The connection to " + target.name() + " has dropped; trying again");
          job.sleep(Duration.ofSeconds(RETRY_SECONDS.get(attempt)));
        } catch (RuntimeException e) {
          // A reply may be half read.
          var _ = drop();
          throw e;
        }
      }
    } finally {
      if (cluster().isPresent()) {
        long call = ++calls;
        CompletableFuture.delayedExecutor(IDLE_LIMIT.toSeconds(), TimeUnit.SECONDS)
            .execute(() -> releaseUnlessUsedSince(call));
      }
      turn.unlock();
    }
  }

  /** Ends the connection once the work that uses it is done. A later call makes another. */
  public void release(Job job) {
    job.acquire(turn);
    try {
      var _ = drop();
    } finally {
      turn.unlock();
    }
  }

  private void releaseUnlessUsedSince(long call) {
    if (turn.tryLock()) {
      try {
        if (calls == call) {
          var _ = drop();
        }
      } finally {
        turn.unlock();
      }
    }
  }

  private Mirror connect(Job job) throws IOException {
    Link link = link();
    Path program = helper(Agent.PROGRAM, job);
    try {
      return start(link.serve(program), job);
    } catch (IOException e) {
      if (agent == null || !link.mend(program, agent.lastWords(), job)) {
        throw e;
      }
      return start(link.serve(program), job);
    }
  }

  private Mirror start(Command command, Job job) throws IOException {
    var started =
        new Agent(command, target.name(), cluster().isPresent() ? NODE_GRACE : Duration.ZERO);
    agent = started;
    job.checkCancelled();
    cluster().ifPresent(_ -> job.progress("Waiting for a node of " + target.name()));
    started.awaitGreeting();
    reached = true;
    mirror = new Mirror(started);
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

  /** Ends the connection, and with it whatever runs there. A later call makes another. */
  @Override
  public void close() {
    Agent current = agent;
    if (current != null) {
      current.close();
    }
  }
}
