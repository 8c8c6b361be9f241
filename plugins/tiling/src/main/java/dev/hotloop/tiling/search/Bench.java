package dev.hotloop.tiling.search;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Run;
import dev.hotloop.core.measure.TimingPlan;
import dev.hotloop.core.plugin.Workspace;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Times and checks new text for the hot nests against the original's output and arrays. */
final class Bench implements AutoCloseable {
  /** A run is stopped after this many times the original's, and a second. */
  private static final double PATIENCE = 3;

  /** How a run went: the seconds of each nest, or else why it does not count. */
  record Lap(Map<Site, Double> seconds, String failure) {
    double of(Site site) {
      return Objects.requireNonNull(seconds.get(site));
    }
  }

  private final Workspace workspace;
  private final Probe probe;
  private final List<Site> sites;
  private final Job job;
  private final Probe.Program original;
  private final Probe.Report expected;
  private final Set<Site> repeatable = new HashSet<>();
  private final Map<Site, Double> fastest = new HashMap<>();

  Bench(Workspace workspace, Probe probe, List<Site> sites, Job job) {
    this.workspace = workspace;
    this.probe = probe;
    this.sites = sites;
    this.job = job;
    original = build(Map.of());
    expected = probe.run(original, PATIENCE);
    expected.run().requireCompleted();
    Probe.Report again = probe.run(original, PATIENCE);
    try (Run run = again.run().requireCompleted()) {
      for (Site site : sites) {
        fastest.put(site, Math.min(expected.of(site).seconds(), again.of(site).seconds()));
        if (expected.of(site).digest() == again.of(site).digest()
            && !site.survey().witness().isEmpty()) {
          repeatable.add(site);
        }
      }
      if (workspace.measurer().difference(expected.run(), run, job).isPresent()) {
        // The plain comparison says which lines vary, and what to do.
        Build plain = Probe.compile(workspace, "", List.of(), job);
        var _ =
            workspace
                .measurer()
                .compare(plain, plain, plain, new TimingPlan(Duration.ZERO, true), job);
      }
    }
  }

  /** Whether a nest's bytes are compared: no tolerance is set, and they repeat from run to run. */
  boolean checksArrays(Site site) {
    return workspace.project().check().tolerance() == 0 && repeatable.contains(site);
  }

  double originalSeconds(Site site) {
    return Objects.requireNonNull(fastest.get(site));
  }

  Probe.Program original() {
    return original;
  }

  Probe.Program build(Map<Site, String> replacements) {
    return probe.build(sites, replacements, true);
  }

  Lap run(Probe.Program program) {
    double limit = PATIENCE * expected.run().seconds() + 1;
    Probe.Report report =
        probe.run(program, limit * 1e3 / workspace.project().run().timeout().toMillis());
    try (Run run = report.run()) {
      if (!run.completed()) {
        return new Lap(
            Map.of(),
            run.timedOut() ? "It was stopped as too slow." : "The program " + run.ending() + ".");
      }
      for (Site site : sites) {
        if (checksArrays(site) && report.of(site).digest() != expected.of(site).digest()) {
          return new Lap(
              Map.of(), "The bytes that " + site.place() + " writes differ from the original's.");
        }
      }
      return workspace
          .measurer()
          .difference(expected.run(), run, job)
          .map(difference -> new Lap(Map.of(), difference.describe()))
          .orElseGet(() ->
              new Lap(
                  sites.stream()
                      .collect(Collectors.toMap(site -> site, site -> report.of(site).seconds())),
                  ""));
    }
  }

  @Override
  public void close() {
    expected.run().close();
  }
}
