package dev.hotloop.core.measure;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.remote.Cluster;
import dev.hotloop.core.remote.Device;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Times many builds at once, on the nodes of a cluster. Every node runs the baseline too, so each
 * build is checked and timed against its own node's. Batches lie in {@code .hotloop/batches}, and
 * outlive the process that sent them. Thread-safe.
 */
public final class Batches {
  private static final int TRIALS_PER_NODE = 4;

  /**
   * What to time.
   *
   * @param series under which {@link #pending} finds it again
   * @param executables by the caller's names for them
   * @param passes how often each is run
   * @param limit a run is stopped at this multiple of its node's baseline
   * @param baselineSeconds roughly; it sets the jobs' time limit
   */
  public record Order(
      String series,
      Build baseline,
      Map<String, Path> executables,
      int passes,
      double limit,
      double baselineSeconds) {}

  private final Project project;
  private final Device device;
  private final Cluster cluster;

  Batches(Project project, Device device, Cluster cluster) {
    this.project = project;
    this.device = device;
    this.cluster = cluster;
  }

  /** How many trials keep the nodes busy. */
  public int width() {
    return TRIALS_PER_NODE * cluster.settings().nodes();
  }

  /** Copies the builds, so that the caller may delete them. {@link Batch#await} queues the jobs. */
  public Batch prepare(Order order, Job job) {
    Path folder = parent().resolve("hotloop-" + UUID.randomUUID());
    try {
      return new Batch(
          project, device, cluster, BatchFolder.write(folder, project, device, order, job));
    } catch (RuntimeException e) {
      FileTrees.delete(folder);
      throw e;
    }
  }

  /** Those of a series that were never closed. Any that has lain for a month is deleted. */
  public List<Batch> pending(String series) {
    long stale = Instant.now().minus(Duration.ofDays(30)).toEpochMilli();
    FileTrees.list(parent()).stream()
        .filter(folder -> folder.toFile().lastModified() < stale)
        .forEach(FileTrees::delete);
    return FileTrees.list(parent()).stream()
        .flatMap(folder -> BatchFolder.read(folder).stream())
        .filter(folder -> folder.plan().series().equals(series))
        .map(folder -> new Batch(project, device, cluster, folder))
        .toList();
  }

  private Path parent() {
    return project.stateDirectory().resolve("batches");
  }
}
