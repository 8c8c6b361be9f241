package dev.hotloop.tiling.search;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.code.nest.FileNests;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.core.code.nest.NestReader;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.profile.Profiler;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.tiling.poly.Analysis;
import dev.hotloop.tiling.poly.Survey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Finds the loops in a project's sources. */
final class Sites {
  /** With more files than this, a profile picks those worth reading. */
  private static final int FEW_FILES = 4;

  private static final double LEAST_SHARE = 0.01;

  private Sites() {}

  static List<Site> find(
      Workspace workspace, Analysis analysis, boolean mayRun, Consumer<String> notes) {
    Project project = workspace.project();
    Job job = analysis.job();
    var sites = new ArrayList<Site>();
    for (SourceUnit unit : hot(units(project, notes), workspace, mayRun, notes, job)) {
      String path = project.displayName(unit.source().toString());
      job.progress("Reading the loops of " + path);
      FileNests file = NestReader.read(unit, workspace.toolchain(), analysis.worker(), job);
      file.refusals().forEach(refusal -> sites.add(new Site(path, file, refusal)));
      for (Nest nest : file.nests()) {
        var site = new Site(path, file, nest);
        switch (analysis.survey(nest, file.target())) {
          case Analysis.Found<Survey> found -> site.surveyed(found.value());
          case Analysis.Hindered<Survey> hindered -> site.refuse(hindered.obstacle());
        }
        sites.add(site);
      }
    }
    sites.sort(Comparator.comparing(Site::path).thenComparingInt(site -> site.span().begin()));
    return sites;
  }

  private static List<SourceUnit> units(Project project, Consumer<String> notes) {
    List<SourceUnit> all =
        project.build().units().stream()
            .filter(unit ->
                unit.language() == SourceUnit.Language.C
                    || unit.language() == SourceUnit.Language.CXX)
            .toList();
    if (all.isEmpty()) {
      throw HotloopException.badInput(
          project.name() + " has no C or C++ source to transform.",
          "Open its sources: a folder, a file or a compile_commands.json.");
    }
    var units = new ArrayList<SourceUnit>();
    for (SourceUnit unit : all) {
      String name = project.displayName(unit.source().toString());
      if (!unit.source().startsWith(project.root())) {
        notes.accept(name + " is left out: a patch cannot reach outside " + project.root() + ".");
      } else if (all.stream()
          .anyMatch(other ->
              other.source().equals(unit.source()) && !other.flags().equals(unit.flags()))) {
        notes.accept(name + " is left out: it is compiled more than once, with different flags.");
      } else if (units.stream().noneMatch(other -> other.source().equals(unit.source()))) {
        units.add(unit);
      }
    }
    return units;
  }

  private static List<SourceUnit> hot(
      List<SourceUnit> units,
      Workspace workspace,
      boolean mayRun,
      Consumer<String> notes,
      Job job) {
    Optional<Profiler> profiler = workspace.services().first(Profiler.class);
    if (units.size() <= FEW_FILES || !mayRun || profiler.isEmpty()) {
      return units;
    }
    try {
      Set<String> files =
          profiler.get().sample(workspace, Variant.BASELINE, job).sourceLoops().stream()
              .filter(loop -> loop.cost().share() >= LEAST_SHARE)
              .map(loop -> loop.loop().start().file())
              .collect(Collectors.toSet());
      List<SourceUnit> hot =
          units.stream().filter(unit -> files.contains(unit.source().toString())).toList();
      notes.accept(
          "A profile shows hot loops in "
              + hot.size()
              + " of the "
              + units.size()
              + " source files; the others were not read.");
      return hot;
    } catch (HotloopException e) {
      notes.accept("All files were read, as there is no profile: " + e.summary());
      return units;
    }
  }
}
