package dev.hotloop.tiling.search;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.nest.Obstacle;
import dev.hotloop.core.measure.Run;
import dev.hotloop.core.text.Formats;
import dev.hotloop.tiling.patch.FileEdit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Runs the program once to see which loops take its time, and at what sizes. */
final class HotSites {
  private static final double LEAST_SHARE = 0.03;
  private static final int MOST_NESTS = 8;

  /** The nests to search, in the order of the text, and how long the run took. */
  record Found(List<Site> sites, double seconds) {}

  private HotSites() {}

  static Found find(List<Site> sites, Probe probe, Planner planner, Predicate<Site> wanted) {
    if (sites.stream().noneMatch(Site::isWrappable)) {
      return new Found(List.of(), 0);
    }
    planner.analysis().job().progress("Finding the hot loops and their sizes");
    Probe.Program program;
    try {
      program = probe.build(sites.stream().filter(Site::isWrappable).toList(), Map.of(), false);
    } catch (HotloopException e) {
      // A jump into a refused loop cannot pass the declarations before it.
      program = probe.build(sites.stream().filter(Site::isOpen).toList(), Map.of(), false);
    }
    Probe.Report report = probe.run(program, 2);
    try (Run run = report.run().requireCompleted()) {
      report
          .readings()
          .forEach(
              (site, reading) -> site.timed(reading.seconds() / run.seconds(), reading.calls()));
      var hot = new ArrayList<Site>();
      for (Site site :
          sites.stream()
              .filter(Site::isOpen)
              .sorted(Comparator.comparingDouble(Site::share).reversed())
              .toList()) {
        Probe.Reading reading = report.of(site);
        if (!wanted.test(site)) {
          site.leave("You picked another nest.");
        } else if (reading.calls() == 0) {
          site.leave("It does not run in this workload.");
        } else if (site.share() < LEAST_SHARE || hot.size() == MOST_NESTS) {
          site.leave("It takes only " + Formats.percent(site.share()) + " of the time.");
        } else if (reading.guarded() == 0) {
          site.refuse(
              new Obstacle(
                  site.span().line(),
                  "In this workload its arrays overlap, or its sizes fail the guard `"
                      + FileEdit.decoded(String.join(" && ", site.survey().tests()))
                      + "`.",
                  "Pass separate arrays, or name one array the same way throughout the nest."));
        } else if (planner.study(site, reading.sizes()).isPresent()) {
          hot.add(site);
        }
      }
      return new Found(sites.stream().filter(hot::contains).toList(), run.seconds());
    }
  }
}
