package dev.hotloop.tuning.train.collect;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.CachedBuilder;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.build.Workshop;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.tuning.space.SearchSpace;
import dev.hotloop.tuning.train.IrShelf;
import dev.hotloop.tuning.train.ProgramRuns;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Measures candidates of one program: a spread over the space, then neighbours of the best of
 * those, since a search must tell good candidates apart as well as good from bad.
 */
final class ProgramSampler implements AutoCloseable {

  private static final int STARTERS = 4;

  private static final int PARENTS = 3;
  private static final int MOST_BOLDNESS = 3;

  /** Many candidates give code that has been seen, and a small program has few forms. */
  private static final int ATTEMPTS_PER_ROW = 3;

  private static final Duration COMPILE_LIMIT = Duration.ofSeconds(3);

  /**
   * Polly's code can take ten times as long to compile as the rest, so each of the two rounds gives
   * it this long, and then goes on without it.
   */
  private static final double POLLY_SECONDS = 2.5;

  private record Built(Workshop.Draft draft, Path executable) {}

  private final Project project;
  private final IrShelf shelf;
  private final Job job;
  private final Build baseline;
  private final Workshop workshop;
  private final Bench bench;
  private final String file;
  private final Set<Optimization> tried = new HashSet<>();
  private final Set<String> digests = new HashSet<>();
  private final List<ProgramRuns.Row> rows = new ArrayList<>();
  private double baselineSeconds;
  private int built;

  ProgramSampler(Project project, Toolchain toolchain, Bench bench, IrShelf shelf, Job job) {
    this.project = project;
    this.shelf = shelf;
    this.job = job;
    var builder = new CachedBuilder(project, toolchain);
    baseline = builder.build(Variant.BASELINE, job);
    workshop = builder.workshop(baseline);
    this.bench = bench;
    file = workshop.files().getFirst();
  }

  List<ProgramRuns.Row> sample(SearchSpace space, int candidates, SplittableRandom random) {
    try (var _ = MachineLock.working(job)) {
      Workshop.Draft plain =
          workshop.optimize(file, Optimization.AS_CONFIGURED, COMPILE_LIMIT, job);
      digests.add(workshop.generate(plain, COMPILE_LIMIT, job));
      shelf.put(project.name(), 0, plain);
    }
    var starters = new ArrayList<>(space.starters());
    Collections.shuffle(starters, random);
    Iterator<Optimization> first = starters.stream().limit(STARTERS).iterator();
    measure(
        candidates - candidates / 3,
        space,
        open -> first.hasNext() ? first.next() : spread(open, random));
    measure(
        candidates / 3,
        space,
        open -> {
          List<Optimization> parents = best(open);
          Optimization parent = parents.get(random.nextInt(parents.size()));
          Optimization other = parents.get(random.nextInt(parents.size()));
          Optimization child = random.nextBoolean() ? parent : open.cross(parent, other, random);
          for (int step = 0; step < 2 * boldness() - 1; step++) {
            child = open.mutate(child, random);
          }
          return child;
        });
    return List.copyOf(rows);
  }

  double baselineSeconds() {
    return baselineSeconds;
  }

  @Override
  public void close() {
    workshop.close();
  }

  /** The more candidates have given known code, the more changes the next one holds. */
  private int boldness() {
    return Math.min(MOST_BOLDNESS, 1 + (tried.size() - built) / 2);
  }

  private Optimization spread(SearchSpace open, SplittableRandom random) {
    var changes = new ArrayList<>(open.changes(open.random(random)));
    SearchSpace plain = open.withoutPolly();
    for (int draw = 1; draw < boldness(); draw++) {
      changes.addAll(plain.changes(plain.random(random)));
    }
    return open.apply(changes);
  }

  private List<Optimization> best(SearchSpace open) {
    Stream<Optimization> measured =
        rows.stream()
            .filter(row -> row.logRatio() != null)
            .sorted(Comparator.comparingDouble(row -> Objects.requireNonNull(row.logRatio())))
            .map(ProgramRuns.Row::optimization)
            .filter(open::allows);
    return Stream.concat(measured, Stream.of(open.origin())).limit(PARENTS).toList();
  }

  private void measure(int wanted, SearchSpace space, Function<SearchSpace, Optimization> draw) {
    SearchSpace plain = space.withoutPolly();
    var batch = new ArrayList<Built>();
    double pollySeconds = 0;
    for (int attempt = 0; attempt < wanted * ATTEMPTS_PER_ROW && batch.size() < wanted; attempt++) {
      Optimization candidate = draw.apply(pollySeconds < POLLY_SECONDS ? space : plain);
      if (tried.add(candidate)) {
        try (var _ = MachineLock.working(job)) {
          long start = System.nanoTime();
          build(candidate)
              .ifPresent(ready -> {
                batch.add(ready);
                built++;
              });
          pollySeconds += plain.allows(candidate) ? 0 : (System.nanoTime() - start) / 1e9;
        }
      }
    }
    Bench.Times times =
        bench.time(project, baseline, batch.stream().map(Built::executable).toList(), job);
    baselineSeconds = times.baseline();
    for (int at = 0; at < batch.size(); at++) {
      Workshop.Draft draft = batch.get(at).draft();
      rows.add(row(draft.optimization(), times.labels().get(at)));
      shelf.put(project.name(), rows.size(), draft);
    }
  }

  private ProgramRuns.Row row(Optimization candidate, Bench.Label label) {
    return new ProgramRuns.Row(
        candidate,
        label.failure().isEmpty()
            ? Math.rint(Math.log(label.seconds() / baselineSeconds) * 1e4) / 1e4
            : null,
        label.failure());
  }

  private Optional<Built> build(Optimization candidate) {
    try {
      Workshop.Draft draft = workshop.optimize(file, candidate, COMPILE_LIMIT, job);
      return digests.add(draft.digest())
              && digests.add(workshop.generate(draft, COMPILE_LIMIT, job))
          ? Optional.of(new Built(draft, workshop.link(List.of(draft), draft.folder(), job)))
          : Optional.empty();
    } catch (HotloopException e) {
      rows.add(new ProgramRuns.Row(candidate, null, "build"));
      return Optional.empty();
    }
  }
}
