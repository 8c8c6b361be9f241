package dev.hotloop.divergence.study;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.measure.BatchRace;
import dev.hotloop.core.measure.Verdict;
import dev.hotloop.core.project.Project;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Unit;
import dev.hotloop.divergence.fuse.Candidate;
import dev.hotloop.divergence.fuse.Decision;
import dev.hotloop.divergence.fuse.Fuser;
import dev.hotloop.divergence.fuse.Move;
import dev.hotloop.divergence.fuse.Plan;
import dev.hotloop.divergence.fuse.Site;
import dev.hotloop.divergence.gpu.GpuRun;
import dev.hotloop.divergence.kernel.Survey;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Puts decisions about fusion, and what launches did, into the result's records. */
final class FusionRows {
  private FusionRows() {}

  static List<DivergenceResult.Fusion> fusions(Project project, Examined examined) {
    Fuser.Outcome outcome = examined.fusion();
    List<Decision> decisions =
        outcome == null
            ? Site.in(examined.survey(), examined.runs()).stream().map(Decision::predicted).toList()
            : outcome.decisions();
    return decisions.stream().map(decision -> fusion(project, decision)).toList();
  }

  private static DivergenceResult.Fusion fusion(Project project, Decision decision) {
    Site site = decision.site();
    List<Candidate> priced = site.promising().isEmpty() ? site.copies() : site.promising();
    double before = priced.stream().mapToDouble(Candidate::before).sum();
    return new DivergenceResult.Fusion(
        site.kernels(),
        project.displayName(site.location().file()),
        site.location().line(),
        site.location().column(),
        decision.status(),
        decision.reason(),
        before > 0 ? priced.stream().mapToDouble(Candidate::gain).sum() / before : null,
        decision.saved(),
        alignment(site.unit(), site.copies().getFirst()));
  }

  private static List<DivergenceResult.Aligned> alignment(Unit unit, Candidate candidate) {
    Plan plan = candidate.plan();
    var rows = new ArrayList<DivergenceResult.Aligned>();
    Body body = candidate.body();
    IntFunction<String> text =
        id ->
            id == Move.NONE
                ? ""
                : unit.listing()
                    .lines()
                    .get(body.irLine(body.code().instruction(id)) - 1)
                    .text()
                    .strip()
                    .replaceFirst("(, ![-\\w.]+ !\\d+)+$", "");
    for (Plan.Twin twin : plan == null ? List.<Plan.Twin>of() : plan.twins()) {
      twin.moves()
          .forEach(move ->
              rows.add(
                  new DivergenceResult.Aligned(
                      move.kind(), text.apply(move.left()), text.apply(move.right()))));
      if (requireNonNull(plan).whole()) {
        rows.add(
            new DivergenceResult.Aligned(
                Move.Kind.PAIRED,
                text.apply(body.code().terminator(twin.left()).id()),
                text.apply(body.code().terminator(twin.right()).id())));
      }
    }
    return rows;
  }

  static List<DivergenceResult.Launch> launches(Examined examined) {
    return IntStream.range(0, examined.runs().size()).mapToObj(i -> launch(examined, i)).toList();
  }

  private static DivergenceResult.Launch launch(Examined examined, int index) {
    Survey.Run run = examined.runs().get(index);
    Fuser.Outcome outcome = examined.fusion();
    DivergenceResult.Change change = null;
    if (outcome != null && examined.isFused(run.kernel())) {
      Survey.Run fused = outcome.fused().runs().get(index);
      change =
          new DivergenceResult.Change(
              outcome.baseline().get(index), fused.profile().issued(), laneUse(fused));
    }
    return new DivergenceResult.Launch(
        run.kernel().name(),
        run.launch().grid(),
        run.launch().block(),
        run.profile().issued(),
        laneUse(run),
        run.profile().seconds(),
        change,
        examined.onGpu().isEmpty() ? null : onGpu(examined.onGpu().get(index)));
  }

  private static double laneUse(Survey.Run run) {
    return run.profile().laneIssues()
        / Math.max(1.0, (double) run.profile().issued() * run.kernel().width());
  }

  private static DivergenceResult.OnGpu onGpu(GpuRun run) {
    BatchRace.Result race = run.race();
    if (race == null) {
      boolean wrong = !run.changed().isEmpty();
      return new DivergenceResult.OnGpu(
          run.device(),
          run.seconds(),
          wrong ? Verdict.WRONG : null,
          null,
          null,
          run.repeatable(),
          wrong
              ? "There, the fused kernel leaves other bytes in `"
                  + run.changed()
                  + "`. Do not use it."
              : "");
    }
    return new DivergenceResult.OnGpu(
        run.device(),
        run.seconds(),
        race.verdict(),
        race.speedup(),
        List.of(race.interval().low(), race.interval().high()),
        run.repeatable(),
        run.repeatable()
            ? ""
            : "There, the original's buffers differ from run to run, so they were compared in the simulator only.");
  }
}
