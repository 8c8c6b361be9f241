package dev.hotloop.tuning.search;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Workshop;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Takes candidates through the compiler's steps, and keeps the results up to a size. Thread-safe.
 */
final class Kiln implements AutoCloseable {
  /** Beyond this, the least recently used are dropped; they are made again if they are needed. */
  static final long MOST_BYTES = 256L << 20;

  private static final double LEAST_LIMIT_SECONDS = 5;

  /** Polly may take several times as long as all of O3. */
  private static final double LIMIT_OVER_BASELINE = 12;

  private static final class Made {
    private Workshop.@Nullable Draft draft;
    private @Nullable String code;
    private @Nullable Path executable;
    private volatile long bytes;
    private volatile double seconds;
  }

  private final Workshop workshop;
  private final Optional<Rounding> rounding;
  private final Job job;
  private final Map<Candidate, Made> made = new LinkedHashMap<>(16, 0.75f, true);

  /** Candidates with the same IR share the first one's object and program. */
  private final Map<String, Made> byIr = new ConcurrentHashMap<>();

  private final Map<String, Duration> limits = new ConcurrentHashMap<>();

  Kiln(Workshop workshop, Optional<Rounding> rounding, Job job) {
    this.rounding = rounding;
    this.workshop = workshop;
    this.job = job;
  }

  Workshop workshop() {
    return workshop;
  }

  /** The candidate after its passes. This and the later steps throw if a tool fails. */
  Workshop.Draft draft(Candidate candidate) {
    return draft(candidate, limit(candidate.file()));
  }

  /** Runs the candidate's passes, and says whether it gave up on them before their full time. */
  boolean outlasts(Candidate candidate, double seconds) {
    Duration wait = Duration.ofMillis((long) (seconds * 1e3));
    if (wait.compareTo(limit(candidate.file())) >= 0) {
      return false;
    }
    long start = System.nanoTime();
    try {
      draft(candidate, wait);
      return false;
    } catch (HotloopException e) {
      return System.nanoTime() - start >= wait.toNanos();
    }
  }

  private Workshop.Draft draft(Candidate candidate, Duration limit) {
    Made entry = entry(candidate);
    synchronized (entry) {
      if (entry.draft == null) {
        long start = System.nanoTime();
        entry.draft = optimize(candidate, limit);
        entry.seconds = (System.nanoTime() - start) / 1e9;
        entry.bytes = size(entry.draft.folder());
      }
      return entry.draft;
    }
  }

  /** The digest of its object. */
  String code(Candidate candidate) {
    return code(owner(candidate));
  }

  Path executable(Candidate candidate) {
    Made entry = owner(candidate);
    synchronized (entry) {
      if (entry.executable == null) {
        code(entry);
        Workshop.Draft draft = Objects.requireNonNull(entry.draft);
        // In a folder of its own, since the program may have the name of a draft's file.
        Path folder = draft.folder().resolve("bin");
        try (var _ = MachineLock.working(job)) {
          entry.executable = workshop.link(List.of(draft), Files.createDirectories(folder), job);
        } catch (IOException e) {
          throw HotloopException.io("create " + folder, e);
        }
        entry.bytes = size(draft.folder());
      }
      return entry.executable;
    }
  }

  /** How long its passes and code generation have taken; 0 if it is not kept. */
  synchronized double compileSeconds(Candidate candidate) {
    Made entry = made.get(candidate);
    return entry == null ? 0 : entry.seconds;
  }

  /** Whether a second build gives the same object. A list that does not cannot be exported. */
  boolean isRepeatable(Candidate candidate) {
    String first = code(candidate);
    Workshop.Draft again = optimize(candidate, limit(candidate.file()));
    try {
      return generate(again).equals(first);
    } finally {
      FileTrees.delete(again.folder());
    }
  }

  /** Drops what exceeds the size. No other thread may be using a result meanwhile. */
  synchronized void trim(long mostBytes) {
    long total = made.values().stream().mapToLong(entry -> entry.bytes).sum();
    for (var oldest = made.values().iterator(); total > mostBytes && oldest.hasNext(); ) {
      Made entry = oldest.next();
      oldest.remove();
      byIr.values().remove(entry);
      total -= entry.bytes;
      if (entry.draft != null) {
        FileTrees.delete(entry.draft.folder());
      }
    }
  }

  @Override
  public void close() {
    workshop.close();
  }

  private synchronized Made entry(Candidate candidate) {
    return made.computeIfAbsent(candidate, _ -> new Made());
  }

  private Made owner(Candidate candidate) {
    String ir = candidate.file() + "/" + draft(candidate).digest();
    Made own = entry(candidate);
    return byIr.computeIfAbsent(ir, _ -> own);
  }

  private String code(Made entry) {
    synchronized (entry) {
      if (entry.code == null) {
        long start = System.nanoTime();
        Workshop.Draft draft = Objects.requireNonNull(entry.draft);
        entry.code = generate(draft);
        double before = entry.seconds;
        entry.seconds = before + (System.nanoTime() - start) / 1e9;
        entry.bytes = size(draft.folder());
      }
      return entry.code;
    }
  }

  private Workshop.Draft optimize(Candidate candidate, Duration limit) {
    try (var _ = MachineLock.working(job)) {
      long start = System.nanoTime();
      Workshop.Draft draft =
          workshop.optimize(candidate.file(), candidate.optimization(), limit, job);
      if (candidate.equals(Candidate.baseline(candidate.file()))) {
        double seconds = LIMIT_OVER_BASELINE * (System.nanoTime() - start) / 1e9;
        limits.put(
            candidate.file(), Duration.ofSeconds((long) Math.max(LEAST_LIMIT_SECONDS, seconds)));
      } else {
        try {
          rounding.ifPresent(
              rule -> rule.require(draft, draft(Candidate.baseline(candidate.file())), job));
        } catch (HotloopException e) {
          FileTrees.delete(draft.folder());
          throw e;
        }
      }
      return draft;
    }
  }

  private String generate(Workshop.Draft draft) {
    try (var _ = MachineLock.working(job)) {
      return workshop.generate(draft, limit(draft.file()), job);
    }
  }

  private Duration limit(String file) {
    return limits.getOrDefault(file, Duration.ofMinutes(2));
  }

  private static long size(Path folder) {
    return FileTrees.list(folder).stream()
        .mapToLong(file -> Files.isDirectory(file) ? size(file) : file.toFile().length())
        .sum();
  }
}
