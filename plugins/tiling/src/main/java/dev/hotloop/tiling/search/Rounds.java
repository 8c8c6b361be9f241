package dev.hotloop.tiling.search;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.Parallel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Runs the searches of all hot nests together: each build holds one plan for every nest. */
final class Rounds {
  /** A plan this close to the best is run again, since one run may be disturbed. */
  private static final double CLOSE = 1.15;

  private static final int FINALISTS = 3;
  private static final int FINAL_RUNS = 3;

  private record Entry(NestSearch search, Candidate candidate) {}

  private record Heat(List<Entry> entries, Probe.@Nullable Program program, String failure) {}

  private final Bench bench;
  private final List<NestSearch> searches;
  private final BiConsumer<NestSearch, Candidate> listener;
  private final Job job;

  Rounds(
      Bench bench, List<NestSearch> searches, BiConsumer<NestSearch, Candidate> listener, Job job) {
    this.bench = bench;
    this.searches = searches;
    this.listener = listener;
    this.job = job;
  }

  /** Builds as many at once as there are cores, and times them. Returns whether there were any. */
  boolean next() {
    var heats = new ArrayList<List<Entry>>();
    for (int core = 0; core < Math.min(4, Runtime.getRuntime().availableProcessors()); core++) {
      List<Entry> entries =
          searches.stream()
              .flatMap(
                  search -> search.next().map(candidate -> new Entry(search, candidate)).stream())
              .toList();
      if (!entries.isEmpty()) {
        heats.add(entries);
      }
    }
    for (Heat heat : Parallel.map(heats, this::build)) {
      time(heat);
      for (Entry entry : heat.entries()) {
        entry.search().settled(entry.candidate());
        listener.accept(entry.search(), entry.candidate());
      }
    }
    return !heats.isEmpty();
  }

  private Heat build(List<Entry> entries) {
    var texts = new HashMap<Site, String>();
    entries.forEach(entry -> texts.put(entry.search().site(), entry.candidate().text()));
    try {
      return new Heat(entries, bench.build(texts), "");
    } catch (HotloopException e) {
      return new Heat(entries, null, Probe.whyNotBuilt(e));
    }
  }

  private void time(Heat heat) {
    String failure = heat.program() == null ? heat.failure() : lap(heat.entries(), heat.program());
    if (failure.isEmpty()
        && heat.program() != null
        && heat.entries().stream().anyMatch(this::isClose)) {
      failure = lap(heat.entries(), heat.program());
    }
    if (!failure.isEmpty() && heat.entries().size() == 1) {
      heat.entries().getFirst().candidate().failed(failure);
    } else if (!failure.isEmpty()) {
      // One wrong nest spoils the data of all that follow it.
      heat.entries().forEach(entry -> time(build(List.of(entry))));
    }
  }

  private String lap(List<Entry> entries, Probe.Program program) {
    Bench.Lap lap = bench.run(program);
    if (lap.failure().isEmpty()) {
      entries.forEach(entry -> entry.candidate().ran(lap.of(entry.search().site())));
    }
    return lap.failure();
  }

  private boolean isClose(Entry entry) {
    double best =
        Math.min(
            entry.search().best().orElseThrow().seconds(),
            bench.originalSeconds(entry.search().site()));
    return entry.candidate().seconds() < CLOSE * best;
  }

  /**
   * Runs the leaders and the original in turn, because the best of many single runs is often the
   * luckiest. Returns each nest's winner, where it beats the original by the margin.
   */
  Map<NestSearch, Candidate> playOff(double margin, BooleanSupplier hasTime) {
    job.progress("Timing the leaders again");
    var lineUps = new ArrayList<List<Entry>>();
    for (int rank = 0; rank < FINALISTS; rank++) {
      int wanted = rank;
      List<Entry> entries =
          searches.stream()
              .flatMap(search ->
                  search.leaders().stream()
                      .skip(wanted)
                      .limit(1)
                      .map(leader -> new Entry(search, leader)))
              .toList();
      if (!entries.isEmpty()) {
        lineUps.add(entries);
      }
    }
    List<Heat> heats = Parallel.map(lineUps, this::build);
    var originals = new HashMap<Site, Double>();
    var times = new HashMap<Candidate, Double>();
    for (int round = 0;
        round < FINAL_RUNS && !heats.isEmpty() && (round == 0 || hasTime.getAsBoolean());
        round++) {
      bench
          .run(bench.original())
          .seconds()
          .forEach((site, seconds) -> originals.merge(site, seconds, Math::min));
      for (Heat heat : heats) {
        Bench.Lap lap =
            heat.program() == null
                ? new Bench.Lap(Map.of(), heat.failure())
                : bench.run(heat.program());
        for (Entry entry : heat.entries()) {
          if (lap.failure().isEmpty()) {
            times.merge(entry.candidate(), lap.of(entry.search().site()), Math::min);
          } else {
            entry.candidate().failed(lap.failure());
          }
        }
      }
    }
    var winners = new LinkedHashMap<NestSearch, Candidate>();
    for (NestSearch search : searches) {
      ToDoubleFunction<Candidate> time =
          candidate -> times.getOrDefault(candidate, Double.POSITIVE_INFINITY);
      double original = originals.getOrDefault(search.site(), bench.originalSeconds(search.site()));
      search.leaders().stream()
          .min(Comparator.comparingDouble(time))
          .filter(best -> time.applyAsDouble(best) * margin < original)
          .ifPresent(best -> winners.put(search, best));
    }
    return winners;
  }
}
