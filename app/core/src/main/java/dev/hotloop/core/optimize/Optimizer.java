package dev.hotloop.core.optimize;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.code.SourceLocation;
import dev.hotloop.core.code.SourceLoop;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.measure.Interval;
import dev.hotloop.core.measure.Referee;
import dev.hotloop.core.measure.TimingPlan;
import dev.hotloop.core.measure.Verdict;
import dev.hotloop.core.plugin.RecipeExporter;
import dev.hotloop.core.plugin.RemedyProvider;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.profile.Cost;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.core.profile.Profiler;
import dev.hotloop.core.project.BuildPlan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Profiles a project, gives its hot loops to every remedy, combines the winners and confirms them.
 */
public final class Optimizer {
  public static final Duration DEFAULT_BUDGET = Duration.ofMinutes(5);

  private static final double LEAST_SHARE = 0.01;
  private static final int MOST_FUNCTIONS = 5;

  /** Of the budget, for one set of timed runs. */
  private static final double VERDICT_SHARE = 0.01;

  /** The fewest runs of each side that a verdict takes, its checks included. */
  private static final int VERDICT_RUNS = 17;

  private static final double LEAST_SEARCH_SECONDS = 2;

  private final Workspace workspace;
  private final double budget;
  private final Job job;
  private final long started = System.nanoTime();
  private final Arbiter arbiter;
  private final Contest contest;
  private final List<OptimizeResult.Attempt> tried = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<String> remediesNotes = new HashSet<>();
  private volatile String standing = "";

  private Optimizer(Workspace workspace, Duration budget, Job job) {
    this.workspace = workspace;
    this.budget = budget.toMillis() / 1e3;
    this.job = job;
    arbiter =
        new Arbiter(
            workspace,
            new TimingPlan(
                Duration.ofMillis((long) (1e3 * Math.min(10, VERDICT_SHARE * this.budget))), true),
            job);
    contest = new Contest(arbiter, notes::add);
  }

  /**
   * Optimises, and stores the result.
   *
   * @param loop a line of the one loop to work on; null for all
   */
  public static OptimizeResult optimize(
      Workspace workspace, @Nullable SourceLocation loop, Duration budget, Job job) {
    var optimizer = new Optimizer(workspace, budget, job);
    try (var _ = job.within(() -> optimizer.standing, optimizer::spentShare)) {
      OptimizeResult result = optimizer.run(loop);
      workspace.store().keep(OptimizeResult.KIND, result.title(), result, List.of(), job);
      return result;
    }
  }

  private OptimizeResult run(@Nullable SourceLocation loop) {
    if (workspace.project().build() instanceof BuildPlan.Prebuilt) {
      throw HotloopException.badInput(
          workspace.project().name() + " is built already, so it cannot be optimized.",
          "Open its sources.");
    }
    Build baseline = workspace.builder().build(Variant.BASELINE, job);
    notes.addAll(baseline.notes());
    Build own = arbiter.build(Variant.BASELINE);
    double seconds;
    job.progress("Running your build");
    try (var referee = new Referee(workspace.project(), workspace.measurer(), own, job)) {
      seconds = referee.timeBaseline(job);
    }
    double before = elapsed();
    Optional<Profile> profile = profile(Variant.BASELINE);
    double closing = elapsed() - before + verdictSeconds(seconds);
    search(regions(profile, loop), loop != null, seconds, closing);
    if (!workspace.builder().build(Variant.BASELINE, job).key().equals(baseline.key())) {
      throw HotloopException.badInput(
          "The sources changed meanwhile, so what was found may not fit them.", "Optimize again.");
    }
    return result(profile, baseline, own, seconds);
  }

  private void search(
      List<SourceLoop> regions, boolean exclusive, double runSeconds, double closing) {
    List<RemedyProvider> providers =
        workspace.services().all(RemedyProvider.class).stream()
            .sorted(Comparator.comparing(RemedyProvider::stage))
            .toList();
    // A compiler's settings are sought twice, since a changed source may also hide a gain from
    // them.
    int left =
        providers.stream()
            .mapToInt(provider -> provider.stage() == RemedyProvider.Stage.SOURCE ? 1 : 2)
            .sum();
    for (RemedyProvider provider : providers) {
      var bases = new ArrayList<Optional<Contest.Entry>>(List.of(Optional.empty()));
      if (provider.stage() == RemedyProvider.Stage.COMPILER) {
        Optional<Contest.Entry> patch = contest.bestPatch();
        if (patch.isPresent()) {
          bases.addFirst(patch);
        } else {
          left--;
        }
      }
      for (Optional<Contest.Entry> base : bases) {
        double slice = (budget - Math.min(closing, budget / 4) - elapsed()) / left--;
        double allowed =
            Math.max(LEAST_SEARCH_SECONDS, slice - Math.min(slice / 4, verdictSeconds(runSeconds)));
        attempt(
            provider,
            base.orElse(null),
            new RemedyProvider.Request(
                regions, exclusive, Duration.ofMillis((long) (1e3 * allowed))));
        standing = contest.standing().map(text -> text + " · ").orElse("");
      }
    }
  }

  private void attempt(
      RemedyProvider provider, Contest.@Nullable Entry base, RemedyProvider.Request request) {
    String name =
        provider.name() + (base == null ? "" : " after " + base.name().toLowerCase(Locale.ROOT));
    double start = elapsed();
    if (start > budget && !tried.isEmpty()) {
      tried.add(new OptimizeResult.Attempt(name, "", 0, "The budget ended before it.", List.of()));
      return;
    }
    String patch = base == null ? "" : base.variant().patch();
    try {
      job.progress(name);
      RemedyProvider.Remedy remedy =
          provider.propose(
              base == null ? workspace : PatchedWorkspace.of(workspace, patch), request, job);
      remedy.notes().stream()
          .filter(remediesNotes::add)
          .forEach(note -> notes.add(name + ": " + note));
      Variant found = remedy.variant();
      String outcome =
          found == null
              ? "No gain."
              : contest.enter(
                  new Contest.Entry(
                      name,
                      new Variant("optimized", found.recipe(), patch + found.patch()),
                      remedy.details(),
                      base));
      tried.add(
          new OptimizeResult.Attempt(
              name,
              remedy.effort(),
              elapsed() - start,
              outcome,
              found == null ? remedy.details() : List.of()));
    } catch (HotloopException e) {
      tried.add(
          new OptimizeResult.Attempt(
              name,
              "",
              elapsed() - start,
              "Failed: " + e.summary(),
              Stream.of(e.nextStep()).filter(step -> !step.isEmpty()).toList()));
    } catch (RuntimeException | Error e) {
      // One plugin's fault must not cost what the others have found.
      job.checkCancelled();
      tried.add(
          new OptimizeResult.Attempt(
              name,
              "",
              elapsed() - start,
              "Failed through a fault of its plugin: " + e,
              List.of()));
    }
  }

  private OptimizeResult result(
      Optional<Profile> before, Build baseline, Build own, double runSeconds) {
    Provenance cycles = before.map(Profile::cycleSource).orElse(Provenance.ESTIMATED);
    Optional<Contest.Winner> winner = contest.winner();
    Map<String, String> sources = OptimizeResult.digests(baseline, workspace.project());
    if (winner.isEmpty()) {
      return new OptimizeResult(
          Verdict.NO_DIFFERENCE,
          1,
          new Interval(1, 1),
          true,
          false,
          own.compiler(),
          runSeconds,
          runSeconds,
          List.of(),
          List.copyOf(tried),
          cycles,
          costs(before, Optional.empty()),
          Variant.BASELINE,
          "",
          baseline.key(),
          sources,
          elapsed(),
          List.copyOf(notes));
    }
    Contest.Entry leader = winner.get().entry();
    Comparison verdict = winner.get().verdict();
    notes.addAll(verdict.notes());
    if (!own.compiler().equals(baseline.compiler())) {
      notes.add("CPI is that of builds by " + baseline.compiler() + ".");
    }
    double speedup = requireNonNull(verdict.speedup());
    Recipe recipe = leader.variant().recipe();
    List<OptimizeResult.Change> costs =
        costs(before, before.flatMap(_ -> profile(leader.variant())));
    return new OptimizeResult(
        Verdict.FASTER,
        speedup,
        requireNonNull(verdict.interval()),
        verdict.checked(),
        arbiter.givesOtherOutput(leader.variant()),
        own.compiler(),
        requireNonNull(verdict.a()).seconds(),
        requireNonNull(verdict.b()).seconds(),
        contest.steps(leader, speedup),
        List.copyOf(tried),
        cycles,
        costs,
        leader.variant(),
        workspace
            .services()
            .first(RecipeExporter.class)
            .filter(_ -> !recipe.equals(Recipe.BASELINE))
            .map(exporter -> exporter.text(recipe))
            .orElse(""),
        baseline.key(),
        sources,
        elapsed(),
        List.copyOf(notes));
  }

  private Optional<Profile> profile(Variant variant) {
    try {
      return workspace
          .services()
          .first(Profiler.class)
          .map(profiler -> profiler.profile(workspace, variant, job));
    } catch (HotloopException e) {
      notes.add("There is no profile: " + e.summary());
      return Optional.empty();
    }
  }

  private List<SourceLoop> regions(Optional<Profile> profile, @Nullable SourceLocation picked) {
    List<Profile.SourceLoopCost> loops = profile.map(Profile::sourceLoops).orElse(List.of());
    if (picked == null) {
      return loops.stream()
          .filter(loop -> loop.cost().share() >= LEAST_SHARE)
          .map(Profile.SourceLoopCost::loop)
          .toList();
    }
    return List.of(
        loops.stream()
            .map(Profile.SourceLoopCost::loop)
            .filter(loop ->
                loop.start().file().equals(picked.file())
                    && loop.start().line() <= picked.line()
                    && picked.line() <= loop.endLine())
            .max(Comparator.comparingInt(loop -> loop.start().line()))
            .or(() ->
                profile.isEmpty()
                    ? Optional.of(new SourceLoop(picked, picked.line(), "", List.of()))
                    : Optional.empty())
            .orElseThrow(() ->
                HotloopException.badInput(
                    "No loop that runs in this workload holds " + picked.shortName() + ".",
                    "`hotloop profile` lists those that do.")));
  }

  private static List<OptimizeResult.Change> costs(
      Optional<Profile> before, Optional<Profile> after) {
    if (before.isEmpty()) {
      return List.of();
    }
    Stream<String> hot =
        Stream.concat(before.stream(), after.stream())
            .flatMap(profile -> profile.functions().stream())
            .filter(function ->
                function.cost().share() >= 5 * LEAST_SHARE && function.location() != null)
            .map(Profile.FunctionCost::name)
            .distinct()
            .limit(MOST_FUNCTIONS);
    return Stream.concat(
            Stream.of(
                new OptimizeResult.Change(
                    "all counted code",
                    before.flatMap(Profile::counted).orElse(null),
                    after.flatMap(Profile::counted).orElse(null))),
            hot.map(name -> new OptimizeResult.Change(name, cost(before, name), cost(after, name))))
        .toList();
  }

  private static @Nullable Cost cost(Optional<Profile> profile, String function) {
    return profile.stream()
        .flatMap(each -> each.functions().stream())
        .filter(each -> each.name().equals(function))
        .map(Profile.FunctionCost::cost)
        .reduce(Cost::plus)
        .orElse(null);
  }

  private double verdictSeconds(double runSeconds) {
    return Math.max(2 * arbiter.plan().budget().toMillis() / 1e3, 1.5 * VERDICT_RUNS * runSeconds);
  }

  private double spentShare() {
    return elapsed() / budget;
  }

  private double elapsed() {
    return (System.nanoTime() - started) / 1e9;
  }
}
