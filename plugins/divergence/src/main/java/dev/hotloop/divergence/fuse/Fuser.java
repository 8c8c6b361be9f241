package dev.hotloop.divergence.fuse;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.divergence.code.Unit;
import dev.hotloop.divergence.front.KernelCompiler;
import dev.hotloop.divergence.kernel.Survey;
import dev.hotloop.divergence.run.Layout;
import dev.hotloop.divergence.run.Simulator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Fuses a unit's branches one site at a time. A fusion stays only if, after the final optimisation,
 * the launches issue fewer warp instructions and leave the same bytes in every buffer.
 */
public final class Fuser {
  /** With blocks in order, two versions of a kernel can be compared bit for bit. */
  public static final Simulator.Mode MODE = new Simulator.Mode(false, true);

  /** Fusing an inner branch can make the arms of an outer one alike. */
  private static final int ROUNDS = 8;

  /** The loops are unrolled already, and doing it again would pass for a gain. */
  private static final List<String> OPTIMIZE =
      List.of("-passes=default<O3>", "-disable-loop-unrolling");

  /** These add only empty blocks, which give more arms one shape. */
  private static final List<String> REGULARIZE = List.of("-passes=loop-simplify,break-crit-edges");

  /** A unit's code, and its launches in the survey's order. */
  public record Version(Survey survey, List<Survey.Run> runs) {
    long issued(int launch) {
      return runs.get(launch).profile().issued();
    }
  }

  /**
   * The end of the search.
   *
   * @param fused the original if nothing was kept
   * @param baseline what each launch issues unfused: as compiled or optimised again, whichever is
   *     less
   */
  public record Outcome(Version fused, List<Long> baseline, List<Decision> decisions) {}

  private final KernelCompiler compiler;
  private final Version original;
  private final Job job;
  private final Map<Site.Key, Decision> decisions = new LinkedHashMap<>();

  private final List<Long> baseline;
  private List<Long> least;
  private Version best;

  /** What the next round starts from. */
  private Unit next;

  private Fuser(KernelCompiler compiler, Version original, Job job) {
    this.compiler = compiler;
    this.original = original;
    this.job = job;
    best = original;
    Version again = optimized(original.survey().unit().irFile());
    next = again.survey().unit();
    // What a second run of the optimiser gains is not fusion's.
    baseline =
        IntStream.range(0, original.runs().size())
            .mapToObj(i -> Math.min(original.issued(i), again.issued(i)))
            .toList();
    least = baseline;
  }

  /** The original's launches must have run in {@link #MODE}. */
  public static Outcome fuse(KernelCompiler compiler, Version original, Job job) {
    var fuser = new Fuser(compiler, original, job);
    int rounds = 0;
    while (rounds < ROUNDS && fuser.round()) {
      rounds++;
    }
    return new Outcome(fuser.best, fuser.baseline, List.copyOf(fuser.decisions.values()));
  }

  private boolean round() {
    Version start = load(regularized(compiler, next, job));
    var kept = new ArrayList<Plan>();
    for (Site site : Site.in(start.survey(), start.runs())) {
      Decision earlier = decisions.get(site.key());
      if (earlier != null && earlier.status() == Decision.Status.REJECTED) {
        continue;
      }
      var plans = new ArrayList<>(kept);
      site.promising().stream()
          .map(copy -> requireNonNull(copy.plan()))
          .filter(plan -> plans.stream().allMatch(plan::isApartFrom))
          .forEach(plans::add);
      Decision decision = Decision.predicted(site);
      if (plans.size() > kept.size()) {
        decision = attempt(site, plans);
        kept = decision.status().isKept() ? plans : kept;
      } else if (decision.status() == Decision.Status.PROPOSED) {
        decision =
            new Decision(
                site, decision.status(), "It overlaps another branch that was fused.", null);
      }
      decisions.merge(site.key(), decision, Decision::then);
    }
    return !kept.isEmpty();
  }

  /** The same code, in the form in which the most arms match. */
  static Path regularized(KernelCompiler compiler, Unit unit, Job job) {
    var request =
        new ChainRequest(
            compiler.toolchain().libLlvm().toString(),
            compiler.opt(unit.irFile(), REGULARIZE, job).toString(),
            compiler.newFile(".ll").toString());
    return Path.of(compiler.worker().call(request, job));
  }

  private Version optimized(Path ir) {
    return load(compiler.opt(ir, OPTIMIZE, job));
  }

  private Version load(Path ir) {
    Survey survey = original.survey().of(compiler.reread(original.survey().unit(), ir, job));
    return new Version(survey, survey.simulate(MODE, job));
  }

  private Decision attempt(Site site, List<Plan> plans) {
    job.progress("Fusing the branch at " + site.location().shortName());
    Version trial;
    try {
      var request =
          new MeldRequest(
              compiler.toolchain().libLlvm().toString(),
              site.unit().irFile().toString(),
              compiler.newFile(".ll").toString(),
              List.copyOf(plans));
      trial = optimized(Path.of(compiler.worker().call(request, job)));
    } catch (HotloopException e) {
      return new Decision(
          site, Decision.Status.REJECTED, "The fused code failed. " + e.summary(), null);
    }
    long saved = 0;
    boolean worse = false;
    for (int i = 0; i < least.size(); i++) {
      Survey.Run run = trial.runs().get(i);
      Optional<String> changed =
          Layout.firstDifference(
              original.runs().get(i).profile().contents(), run.profile().contents());
      if (changed.isPresent()) {
        return new Decision(
            site,
            Decision.Status.REJECTED,
            "Fused, "
                + run.kernel().name()
                + " leaves other bytes in `"
                + changed.get()
                + "`. Its result depends on the order in which lanes run.",
            null);
      }
      if (site.kernels().contains(run.kernel().name())) {
        saved += least.get(i) - trial.issued(i);
        worse |= trial.issued(i) > least.get(i);
      }
    }
    if (site.measured() && (worse || saved <= 0)) {
      return new Decision(
          site,
          Decision.Status.REJECTED,
          "After the final optimisation "
              + (saved > 0 ? "one launch issues more." : "it issues no fewer warp instructions."),
          saved);
    }
    best = trial;
    next = trial.survey().unit();
    List<Long> before = least;
    least =
        IntStream.range(0, before.size())
            .mapToObj(i -> Math.min(before.get(i), best.issued(i)))
            .toList();
    return site.measured()
        ? Decision.fused(site, saved)
        : new Decision(
            site,
            Decision.Status.UNCHECKED,
            "It is predicted to gain. Without a launch, neither the gain nor the buffers were checked.",
            null);
  }
}
