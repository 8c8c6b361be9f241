package dev.hotloop.divergence.study;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.code.SourceLocation;
import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.text.Formats;
import dev.hotloop.divergence.analysis.Barriers;
import dev.hotloop.divergence.analysis.Patterns;
import dev.hotloop.divergence.analysis.Uniformity;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Traffic;
import dev.hotloop.divergence.kernel.Kernel;
import dev.hotloop.divergence.run.Profile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds a kernel's costly accesses, divergent calls and unsafe barriers, and puts them into words.
 */
final class HazardRows {
  /** A row that merely starts in the middle of a sector stays below this. */
  private static final double LEAST_RATIO = 1.9;

  private record Place(SourceLocation line, boolean shared, boolean store) {}

  private record Copy(Body body, Patterns.Access access) {}

  private final Project project;
  private final Kernel kernel;
  private final List<Profile> profiles;

  HazardRows(Project project, Kernel kernel, List<Profile> profiles) {
    this.project = project;
    this.kernel = kernel;
    this.profiles = profiles;
  }

  List<DivergenceResult.Hazard> rows() {
    var places = new LinkedHashMap<Place, List<Copy>>();
    for (Uniformity facts : kernel.facts()) {
      var patterns = new Patterns(facts);
      for (Body body : facts.bodies()) {
        for (Patterns.Access access : patterns.accesses(body)) {
          if (isMerged(body, access.instruction())) {
            continue;
          }
          var place =
              new Place(
                  kernel.unit().location(body, access.instruction()),
                  access.shared(),
                  access.instruction().op() == Op.STORE);
          places.computeIfAbsent(place, _ -> new ArrayList<>()).add(new Copy(body, access));
        }
      }
    }
    var lines = new HashSet<List<Object>>();
    return Stream.of(
            Barriers.find(kernel.anyBlock()).stream().map(this::barrier),
            kernel.bodies().stream().flatMap(this::indirectCalls),
            places.entrySet().stream()
                .flatMap(place -> access(place.getKey(), place.getValue()).stream()))
        .flatMap(some -> some)
        .filter(hazard -> lines.add(List.of(hazard.file(), hazard.line(), hazard.summary())))
        .toList();
  }

  /**
   * One access made of several has line 0, and a pattern that none of them has in the source. One
   * that was only moved out of a loop has no place at all.
   */
  private boolean isMerged(Body body, Instruction access) {
    return !body.origin(access).frames().isEmpty()
        && kernel.unit().ownLocation(body, access).isEmpty();
  }

  private Stream<DivergenceResult.Hazard> indirectCalls(Body body) {
    return body.reached()
        .filter(kernel.unit()::isIndirectCall)
        .filter(call -> kernel.facts().stream().anyMatch(facts -> facts.callsApart(body, call)))
        .map(call -> kernel.unit().location(body, call))
        .map(at ->
            new DivergenceResult.Hazard(
                kernel.name(),
                project.displayName(at.file()),
                at.line(),
                DivergenceResult.Hazard.Kind.INDIRECT_CALL,
                null,
                Provenance.PREDICTED,
                "A call that may split a warp",
                "Its function pointer or virtual method may differ between lanes, and a warp runs each function in turn.",
                "Group the work so that the threads of a warp call the same function."));
  }

  private DivergenceResult.Hazard barrier(Barriers.Hazard hazard) {
    SourceLocation at = kernel.unit().location(hazard.body(), hazard.barrier());
    int line = kernel.unit().location(hazard.body(), hazard.branch()).line();
    return new DivergenceResult.Hazard(
        kernel.name(),
        project.displayName(at.file()),
        at.line(),
        DivergenceResult.Hazard.Kind.BARRIER,
        null,
        Provenance.PREDICTED,
        "A barrier under divergent control",
        hazard.othersReturn()
            ? "Some threads of a block may leave the kernel at line "
                + line
                + " while others go on to this barrier. OpenCL leaves that undefined, and CUDA did before Volta."
            : "The branch at line "
                + line
                + " may let only some threads of a block reach it, which is undefined and can hang.",
        "Move the barrier out of the condition, or make the condition the same for the whole block.");
  }

  private Optional<DivergenceResult.Hazard> access(Place place, List<Copy> copies) {
    List<Profile.Transactions> counted =
        copies.stream()
            .map(copy -> new Profile.Site(copy.body(), copy.access().instruction().id()))
            .distinct()
            .flatMap(site ->
                profiles.stream()
                    .map(profile -> profile.accesses().get(site))
                    .filter(Objects::nonNull))
            .toList();
    double needed = counted.stream().mapToDouble(Profile.Transactions::needed).sum();
    Patterns.Access worst =
        Collections.max(
                copies,
                Comparator.comparingDouble(
                    copy -> Double.isNaN(copy.access().ratio()) ? 1.5 : copy.access().ratio()))
            .access();
    double ratio =
        needed > 0
            ? counted.stream().mapToDouble(Profile.Transactions::made).sum() / needed
            : worst.ratio();
    if (!place.shared() && copies.stream().allMatch(copy -> isContiguous(copy.access()))) {
      return Optional.empty();
    }
    boolean unknown = Double.isNaN(ratio);
    if (unknown ? place.shared() || !profiles.isEmpty() : ratio < LEAST_RATIO) {
      return Optional.empty();
    }
    String verb = place.store() ? "store" : "load";
    Long stride = worst.stride();
    String pattern =
        Double.isNaN(worst.ratio())
            ? "Its step from thread to thread is known only at run time."
            : stride == null || Math.abs(stride) <= worst.bytes()
                ? "The lanes of a warp use different rows or strided elements."
                : "Neighbouring threads are "
                    + Math.abs(stride)
                    + " bytes apart, and each uses "
                    + worst.bytes()
                    + ".";
    DivergenceResult.Hazard.Kind kind =
        unknown
            ? DivergenceResult.Hazard.Kind.SCATTERED
            : place.shared()
                ? DivergenceResult.Hazard.Kind.BANK_CONFLICT
                : DivergenceResult.Hazard.Kind.UNCOALESCED;
    return Optional.of(
        new DivergenceResult.Hazard(
            kernel.name(),
            project.displayName(place.line().file()),
            place.line().line(),
            kind,
            unknown ? null : ratio,
            needed > 0 ? Provenance.SIMULATED : Provenance.PREDICTED,
            unknown
                ? "A global " + verb + " that may be uncoalesced"
                : place.shared()
                    ? "A shared " + verb + " with bank conflicts"
                    : "An uncoalesced global " + verb,
            pattern
                + (unknown
                    ? ""
                    : " It takes "
                        + Formats.ratio(ratio)
                        + " times the "
                        + (place.shared() ? "turns" : "32-byte sectors")
                        + " that it needs."),
            unknown
                ? "Simulate a launch to see what it costs."
                : place.shared()
                    ? "Pad each row by one element, or let neighbouring threads use neighbouring words."
                    : "Let neighbouring threads use neighbouring elements, or gather the data through shared memory."));
  }

  /**
   * What such an access loses, it loses to idle lanes, and the branch that idles them is to blame.
   */
  private boolean isContiguous(Patterns.Access access) {
    Long stride = access.stride();
    return stride != null
        && Math.abs(stride) <= access.bytes()
        && kernel.facts().stream()
            .map(Uniformity::threads)
            .allMatch(threads ->
                !threads.known()
                    || threads.shape().getFirst() * access.bytes() >= Traffic.SECTOR_BYTES);
  }
}
