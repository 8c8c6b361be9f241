package dev.hotloop.divergence.study;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.core.code.Listing;
import dev.hotloop.core.code.SourceListings;
import dev.hotloop.core.project.Project;
import dev.hotloop.divergence.code.Unit;
import dev.hotloop.divergence.code.Variables;
import dev.hotloop.divergence.kernel.Kernel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Collects the rows of one unit after another. */
final class StudyBuilder {
  private final Project project;
  private final List<DivergenceResult.KernelRow> kernels = new ArrayList<>();
  private final List<DivergenceResult.Branch> branches = new ArrayList<>();
  private final List<DivergenceResult.Hazard> hazards = new ArrayList<>();
  private final List<DivergenceResult.Launch> launches = new ArrayList<>();
  private final List<DivergenceResult.Fusion> fusions = new ArrayList<>();
  private final Set<String> sources = new LinkedHashSet<>();
  private final List<Listing> ir = new ArrayList<>();
  private final List<Listing> fused = new ArrayList<>();
  private final Tints tints = new Tints();
  private boolean changed;

  StudyBuilder(Project project) {
    this.project = project;
  }

  void add(Examined examined) {
    Unit unit = examined.unit();
    var variables = new Variables(unit);
    sources.add(unit.source().toString());
    for (Kernel kernel : examined.survey().kernels()) {
      int instructions =
          kernel.bodies().stream().mapToInt(body -> body.code().instructions().size()).sum();
      kernels.add(
          new DivergenceResult.KernelRow(
              kernel.name(),
              kernel.body().code().symbol(),
              project.displayName(unit.source().toString()),
              kernel.width(),
              kernel.assumedBlocks(),
              instructions));
      branches.addAll(new BranchRows(project, examined, kernel, variables).rows());
      hazards.addAll(new HazardRows(project, kernel, examined.profilesOf(kernel)).rows());
      tints.add(kernel, variables);
      kernel
          .bodies()
          .forEach(body ->
              body.reached()
                  .flatMap(each -> unit.ownLocation(body, each).stream())
                  .forEach(location -> sources.add(location.file())));
    }
    launches.addAll(FusionRows.launches(examined));
    fusions.addAll(FusionRows.fusions(project, examined));
    ir.add(unit.listing());
    fused.add(examined.fused().listing());
    changed |= !examined.fused().equals(unit);
  }

  Study finish(List<String> files, double analysisSeconds) {
    branches.sort(
        Comparator.comparingLong(
            branch -> -Objects.requireNonNullElse(branch.wastedLaneCycles(), 0L)));
    hazards.sort(
        Comparator.comparing(DivergenceResult.Hazard::kind)
            .thenComparingDouble(hazard -> -Objects.requireNonNullElse(hazard.ratio(), 0.0)));
    fusions.sort(Comparator.comparing(DivergenceResult.Fusion::status));
    List<Listing> texts =
        sources.stream()
            .filter(file -> !file.endsWith(".bc"))
            .flatMap(file -> SourceListings.onDisk(file).stream())
            .toList();
    return new Study(
        new DivergenceResult(
            launches.isEmpty() ? null : Provenance.SIMULATED,
            kernels,
            branches,
            hazards,
            launches,
            fusions,
            files,
            analysisSeconds),
        tints.over(texts),
        new CodeSnapshot(texts, ir, List.of(), List.of()),
        changed ? fused : List.of());
  }
}
