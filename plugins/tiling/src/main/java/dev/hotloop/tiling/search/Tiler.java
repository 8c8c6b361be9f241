package dev.hotloop.tiling.search;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.core.code.worker.NativeWorker;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.machine.Machine;
import dev.hotloop.core.machine.MachineFile;
import dev.hotloop.core.machine.Machines;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.measure.Interval;
import dev.hotloop.core.measure.TimingPlan;
import dev.hotloop.core.measure.Verdict;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.text.Formats;
import dev.hotloop.tiling.patch.FileEdit;
import dev.hotloop.tiling.plan.Plan;
import dev.hotloop.tiling.plan.PlanWords;
import dev.hotloop.tiling.poly.Analysis;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A whole search: read the loops, find the hot ones, time plans for them, and confirm the patch.
 */
public final class Tiler {
  /**
   * The stored result, and what the window needs to plan on: a study and the chosen plan by group.
   */
  public record Session(TileResult result, List<Planned> nests, CodeSnapshot code) {}

  public record Planned(Study study, Plan plan) {}

  private static final double LEAST_GAIN = 1.04;
  private static final double VERDICT_SHARE = 0.05;
  private static final double LEAST_SEARCH_SHARE = 0.5;

  /** The play-off's and the verdict's runs of each side, their checks included. */
  private static final int CLOSING_RUNS = 22;

  private static final double CLOSING_BUILD_SECONDS = 4;

  private final Workspace workspace;
  private final TileRequest request;
  private final Consumer<TileResult.Trial> listener;
  private final Job job;
  private final long started = System.nanoTime();
  private final Set<String> notes = new LinkedHashSet<>();
  private final List<TileResult.Trial> trials = new ArrayList<>();
  private List<Site> sites = List.of();

  private Tiler(
      Workspace workspace, TileRequest request, Consumer<TileResult.Trial> listener, Job job) {
    this.workspace = workspace;
    this.request = request;
    this.listener = listener;
    this.job = job;
  }

  public static Session tile(
      Workspace workspace, TileRequest request, Consumer<TileResult.Trial> listener, Job job) {
    var tiler = new Tiler(workspace, request, listener, job);
    TileResult result = tiler.search();
    CodeSnapshot code = tiler.snapshot();
    workspace
        .store()
        .keep(
            TileResult.KIND,
            "Tiling: " + result.verdict().label() + ", " + Formats.times(result.speedup()),
            result,
            List.of(code),
            job);
    return new Session(
        result,
        tiler.sites.stream()
            .flatMap(site ->
                site
                    .study()
                    .map(study -> new Planned(study, site.chosen().orElse(study.asWritten())))
                    .stream())
            .toList(),
        code);
  }

  private TileResult search() {
    Machine machine =
        request.machine() != null
            ? MachineFile.read(request.machine())
            : workspace
                .device()
                .map(device -> Machines.of(device, workspace.project().stateDirectory(), job))
                .orElseGet(() ->
                    Machines.local(
                        workspace.toolchain(), workspace.project().stateDirectory(), job));
    if (machine.assumed()) {
      notes.add(
          "The system reports no caches, so usual ones are assumed. Describe them in "
              + workspace.device().map(Machines::file).orElseGet(Machines::file)
              + ".");
    }
    try (var worker = new NativeWorker()) {
      var planner = new Planner(new Analysis(worker, job), machine);
      sites = Sites.find(workspace, planner.analysis(), request.measure(), notes::add);
      if (request.openMp()
          && sites.stream().anyMatch(Site::isOpen)
          && sites.stream().noneMatch(site -> site.file().target().openMp())) {
        throw HotloopException.badInput(
            "--openmp needs a project that is built with -fopenmp.",
            "Add it to `flags` under [build] in hotloop.toml.");
      }
      Build baseline = Probe.compile(workspace, "", List.of(), job);
      notes.addAll(baseline.notes());
      return request.measure() ? measured(planner, baseline) : predicted(planner, baseline);
    }
  }

  private TileResult predicted(Planner planner, Build baseline) {
    Unmeasured.Picks picks =
        Unmeasured.pick(
            sites, planner, request, () -> elapsed() < budget(), this::builds, notes::add);
    List<FileEdit> edits = Probe.edits(picks.texts());
    var _ = Probe.compile(workspace, "tiled", edits, job);
    return result(
        TileResult.Outcome.PREDICTED, picks.speedup(), null, false, baseline, null, edits);
  }

  private boolean builds(Site site, String text) {
    try {
      var _ = Probe.compile(workspace, "tiled", Probe.edits(Map.of(site, text)), job);
      return true;
    } catch (HotloopException e) {
      site.leave(Probe.whyNotBuilt(e));
      return false;
    }
  }

  private TileResult measured(Planner planner, Build baseline) {
    try (var probe = new Probe(workspace, job)) {
      HotSites.Found hot = HotSites.find(sites, probe, planner, request::wants);
      if (hot.sites().isEmpty()) {
        return unchanged(baseline);
      }
      try (var bench = new Bench(workspace, probe, hot.sites(), job)) {
        List<NestSearch> searches =
            hot.sites().stream()
                .map(site ->
                    new NestSearch(
                        site,
                        site.study().orElseThrow(),
                        request,
                        plan -> planner.text(site, plan)))
                .toList();
        var rounds =
            new Rounds(
                bench, searches, (search, candidate) -> record(search, candidate, bench), job);
        do {
          job.progress(
              "Timing plans: " + trials.size() + " so far", Math.min(1, elapsed() / budget()));
        } while (rounds.next()
            && elapsed()
                < Math.max(
                    LEAST_SEARCH_SHARE * budget(),
                    budget() - closingSeconds(searches, bench, hot.seconds())));
        Map<NestSearch, Candidate> winners = rounds.playOff(LEAST_GAIN, () -> elapsed() < budget());
        searches.stream()
            .filter(search -> !winners.containsKey(search))
            .forEach(Tiler::explainLoss);
        return winners.isEmpty() ? unchanged(baseline) : confirm(winners, bench, planner, baseline);
      }
    }
  }

  private double closingSeconds(List<NestSearch> searches, Bench bench, double original) {
    double saved =
        searches.stream()
            .mapToDouble(search ->
                search
                    .best()
                    .map(best -> Math.max(0, bench.originalSeconds(search.site()) - best.seconds()))
                    .orElse(0.0))
            .sum();
    return CLOSING_BUILD_SECONDS
        + Math.max(
            2 * VERDICT_SHARE * budget(),
            CLOSING_RUNS * (original + Math.max(0, original - saved)));
  }

  private void record(NestSearch search, Candidate candidate, Bench bench) {
    Site site = search.site();
    Double speedup =
        candidate.failure().isEmpty()
            ? bench.originalSeconds(site) / Math.max(1e-9, candidate.seconds())
            : null;
    trials.add(
        new TileResult.Trial(
            site.path(),
            site.span().line(),
            candidate.stage(),
            PlanWords.forPeople(site.nest(), candidate.plan()),
            search.study().gain(candidate.plan()),
            speedup,
            elapsed(),
            candidate.failure()));
    listener.accept(trials.getLast());
  }

  private static void explainLoss(NestSearch search) {
    List<Candidate> tried = search.candidates();
    if (tried.isEmpty() && search.study().ranked().isEmpty()) {
      Planner.leaveUntried(search.site(), search.study());
    } else if (!tried.isEmpty()) {
      search
          .site()
          .leave(
              search.leaders().isEmpty()
                  ? "No plan ran right. " + tried.getFirst().failure()
                  : "None of the " + tried.size() + " plans that were timed is faster.");
    }
  }

  private TileResult confirm(
      Map<NestSearch, Candidate> winners, Bench bench, Planner planner, Build baseline) {
    var texts = new LinkedHashMap<Site, String>();
    winners.forEach((search, winner) -> texts.put(search.site(), winner.text()));
    Build tiled = Probe.compile(workspace, "tiled", Probe.edits(texts), job);
    Comparison comparison = compare(baseline, baseline, tiled);
    if (comparison.verdict() != Verdict.FASTER) {
      String why =
          comparison.wrong() != null
              ? "The patched program's output differs: "
                  + comparison.wrong().difference().describe()
              : "Its best plan was faster alone, but in fresh runs the whole program was not.";
      texts.keySet().forEach(site -> site.leave(why));
      return unchanged(baseline);
    }
    winners.forEach((search, winner) ->
        search.site().transform(winner.plan(), bench.checksArrays(search.site())));
    boolean arrays = texts.keySet().stream().allMatch(bench::checksArrays);
    comparison.notes().stream()
        .filter(note -> !arrays || !note.startsWith("Unchecked"))
        .forEach(notes::add);
    TileResult.Gain threads =
        request.openMp() ? addThreads(texts, bench, planner, baseline, tiled) : null;
    return result(
        TileResult.Outcome.FASTER,
        Objects.requireNonNull(comparison.speedup()),
        comparison.interval(),
        comparison.checked() || arrays,
        baseline,
        threads,
        Probe.edits(texts));
  }

  /** Replaces the texts if threads gain, and returns by how much. */
  private TileResult.@Nullable Gain addThreads(
      Map<Site, String> texts, Bench bench, Planner planner, Build baseline, Build serial) {
    var threaded = new LinkedHashMap<>(texts);
    for (Site site : texts.keySet()) {
      site.chosen()
          .filter(plan -> plan.hasParallelTiles() && site.file().target().openMp())
          .flatMap(plan -> planner.text(site, plan.withThreads()))
          .ifPresent(text -> threaded.put(site, text));
    }
    if (threaded.equals(texts)) {
      notes.add("No loop over tiles is parallel, so the patch uses one thread.");
      return null;
    }
    String failure = bench.run(bench.build(threaded)).failure();
    Comparison comparison =
        failure.isEmpty()
            ? compare(
                baseline, serial, Probe.compile(workspace, "threaded", Probe.edits(threaded), job))
            : null;
    if (comparison == null || comparison.verdict() != Verdict.FASTER) {
      notes.add(("OpenMP gained nothing, so the patch uses one thread. " + failure).strip());
      return null;
    }
    threaded.forEach((site, text) -> {
      if (!text.equals(texts.put(site, text))) {
        site.transform(site.chosen().orElseThrow().withThreads(), bench.checksArrays(site));
      }
    });
    return new TileResult.Gain(
        Objects.requireNonNull(comparison.speedup()),
        Objects.requireNonNull(comparison.interval()));
  }

  private Comparison compare(Build reference, Build a, Build b) {
    var plan =
        new TimingPlan(
            Duration.ofMillis((long) (1e3 * Math.min(10, VERDICT_SHARE * budget()))), true);
    return workspace.measurer().compare(reference, a, b, plan, job);
  }

  /** The answer is the source itself, whose speed-up is exactly 1. */
  private TileResult unchanged(Build baseline) {
    return result(
        TileResult.Outcome.NO_DIFFERENCE, 1, new Interval(1, 1), true, baseline, null, List.of());
  }

  private TileResult result(
      TileResult.Outcome outcome,
      double speedup,
      @Nullable Interval interval,
      boolean checked,
      Build baseline,
      TileResult.@Nullable Gain threads,
      List<FileEdit> edits) {
    if (edits.stream().anyMatch(edit -> !edit.fits(workspace.project().root()))) {
      throw HotloopException.badInput(
          "The sources changed during the search, so its patch no longer fits them.",
          "Run it again.");
    }
    List<TileResult.Row> rows =
        sites.stream()
            .sorted(Comparator.comparingDouble(Site::share).reversed())
            .flatMap(site -> site.rows().stream())
            .toList();
    return new TileResult(
        outcome,
        speedup,
        interval,
        checked,
        baseline.compiler(),
        elapsed(),
        threads,
        rows,
        List.copyOf(trials),
        edits,
        List.copyOf(notes));
  }

  private CodeSnapshot snapshot() {
    var files = new TreeMap<String, String>();
    sites.forEach(site -> files.put(site.file().file(), site.file().text()));
    return new CodeSnapshot(
        files.entrySet().stream()
            .map(file -> FileEdit.listing(file.getKey(), file.getValue()))
            .toList(),
        List.of(),
        List.of(),
        List.of());
  }

  private double elapsed() {
    return (System.nanoTime() - started) / 1e9;
  }

  private double budget() {
    return request.budget().toMillis() / 1e3;
  }
}
