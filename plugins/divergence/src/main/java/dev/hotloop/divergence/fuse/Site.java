package dev.hotloop.divergence.fuse;

import dev.hotloop.core.code.SourceLocation;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Unit;
import dev.hotloop.divergence.kernel.Kernel;
import dev.hotloop.divergence.kernel.Survey;
import dev.hotloop.divergence.run.Profile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A branch as the source has it. Inlining and unrolling may have made several copies.
 *
 * @param copies the most promising first
 * @param kernels the names of those that run it
 * @param measured whether a launch gave the rates
 */
public record Site(
    Unit unit,
    SourceLocation location,
    List<Candidate> copies,
    List<String> kernels,
    boolean measured) {
  /** The same for a site in every version of its unit. */
  record Key(String function, SourceLocation location) {}

  /** The divergent branches with two arms, the most promising first. */
  public static List<Site> in(Survey survey, List<Survey.Run> runs) {
    Unit unit = survey.unit();
    var sites = new ArrayList<Site>();
    for (Body body : unit.bodies()) {
      List<Kernel> kernels =
          survey.kernels().stream().filter(kernel -> kernel.bodies().contains(body)).toList();
      List<Profile> profiles =
          runs.stream()
              .filter(run -> kernels.contains(run.kernel()))
              .map(Survey.Run::profile)
              .toList();
      body.reached()
          .filter(branch ->
              branch.decides()
                  && kernels.stream().anyMatch(kernel -> kernel.diverges(body, branch)))
          .flatMap(branch -> Candidate.at(unit, survey.spaces(), body, branch, profiles).stream())
          .sorted(Comparator.comparingDouble(Candidate::gain).reversed())
          .collect(
              Collectors.groupingBy(
                  copy -> unit.location(body, copy.branch()),
                  LinkedHashMap::new,
                  Collectors.toList()))
          .forEach((location, copies) ->
              sites.add(
                  new Site(
                      unit,
                      location,
                      copies,
                      kernels.stream().map(Kernel::name).toList(),
                      !profiles.isEmpty())));
    }
    sites.sort(Comparator.comparingDouble(Site::gain).reversed());
    return sites;
  }

  Key key() {
    return new Key(copies.getFirst().body().code().symbol(), location);
  }

  /** The copies that are predicted to gain. */
  public List<Candidate> promising() {
    return copies.stream().filter(copy -> copy.gain() > 0).toList();
  }

  public double gain() {
    return promising().stream().mapToDouble(Candidate::gain).sum();
  }
}
