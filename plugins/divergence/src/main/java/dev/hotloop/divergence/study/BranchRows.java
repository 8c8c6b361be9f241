package dev.hotloop.divergence.study;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.code.SourceLocation;
import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.core.code.ssa.SsaFunction;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.text.Formats;
import dev.hotloop.divergence.analysis.Chain;
import dev.hotloop.divergence.analysis.Spread;
import dev.hotloop.divergence.analysis.Uniformity;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Variables;
import dev.hotloop.divergence.gpu.Counters;
import dev.hotloop.divergence.gpu.GpuRun;
import dev.hotloop.divergence.kernel.Kernel;
import dev.hotloop.divergence.run.Profile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers a kernel's branches by their places in the source. */
final class BranchRows {
  private record Copy(Body body, Instruction branch, boolean divergent, Profile.Counts counts) {}

  private final Project project;
  private final Examined examined;
  private final Kernel kernel;
  private final Variables variables;
  private final List<Profile> profiles;

  BranchRows(Project project, Examined examined, Kernel kernel, Variables variables) {
    this.project = project;
    this.examined = examined;
    this.kernel = kernel;
    this.variables = variables;
    profiles = examined.profilesOf(kernel);
  }

  List<DivergenceResult.Branch> rows() {
    var sites =
        new TreeMap<SourceLocation, List<Copy>>(
            Comparator.comparing(SourceLocation::file)
                .thenComparingInt(SourceLocation::line)
                .thenComparingInt(SourceLocation::column));
    for (Body body : kernel.bodies()) {
      body.reached()
          .filter(Instruction::decides)
          .forEach(branch ->
              sites
                  .computeIfAbsent(kernel.unit().location(body, branch), _ -> new ArrayList<>())
                  .add(
                      new Copy(
                          body,
                          branch,
                          kernel.diverges(body, branch),
                          sum(
                              profiles.stream()
                                  .map(profile -> profile.of(body, branch.block()))))));
    }
    return sites.entrySet().stream().map(site -> row(site.getKey(), site.getValue())).toList();
  }

  private static Profile.Counts sum(Stream<Profile.Counts> counts) {
    return counts.reduce(Profile.Counts.NONE, Profile.Counts::plus);
  }

  private DivergenceResult.Branch row(SourceLocation location, List<Copy> copies) {
    Copy worst =
        Collections.max(
            copies,
            Comparator.comparing(Copy::divergent)
                .thenComparingLong(copy -> copy.counts().wasted()));
    Uniformity facts =
        kernel.facts().stream()
            .filter(each -> each.diverges(worst.body(), worst.branch()))
            .findFirst()
            .orElse(kernel.facts().getFirst());
    var chain = new Chain(facts, variables);
    List<Chain.Step> steps = chain.of(worst.body(), worst.branch());
    boolean assumed =
        !worst.divergent()
            && copies.stream()
                .anyMatch(copy -> kernel.anyBlock().diverges(copy.body(), copy.branch()));
    String assumption =
        assumed
            ? "Blocks have "
                + String.join(" or ", kernel.assumedBlocks())
                + " threads, and warps "
                + kernel.width()
                + "."
            : "";
    Profile.Counts counts = sum(copies.stream().map(Copy::counts));
    boolean ran = !profiles.isEmpty();
    double laneCycles = profiles.stream().mapToDouble(Profile::issued).sum() * kernel.width();
    return new DivergenceResult.Branch(
        kernel.name(),
        project.displayName(location.file()),
        location.line(),
        location.column(),
        worst.divergent() ? Spread.DIVERGENT : Spread.UNIFORM,
        (worst.divergent()
                ? Chain.summary(steps)
                : chain.whyUniform(worst.body(), worst.branch())
                    + (assumed ? " This assumes that b" + assumption.substring(1) : ""))
            + ways(worst),
        assumption,
        steps.stream()
            .map(step ->
                new DivergenceResult.Link(
                    project.displayName(step.location().file()),
                    step.location().line(),
                    step.text()))
            .toList(),
        project.displayName(kernel.unit().source().toString()),
        copies.stream().map(copy -> copy.body().irLine(copy.branch())).toList(),
        ran ? counts.executions() : null,
        ran ? counts.divergences() : null,
        counts.executions() > 0 ? (double) counts.lanes() / counts.executions() : null,
        ran ? counts.wasted() : null,
        ran ? counts.wasted() / Math.max(1, laneCycles) : null,
        onGpu(copies),
        counts.samples());
  }

  /**
   * A switch made of a chain of {@code else if} stands for lines that have no branch of their own.
   */
  private String ways(Copy copy) {
    if (copy.branch().op() != Op.SWITCH) {
      return "";
    }
    SsaFunction code = copy.body().code();
    List<String> lines =
        code.successors(copy.branch().block()).stream()
            .map(code::block)
            .filter(way -> way.getFirst().op() != Op.UNREACHABLE)
            .map(way -> firstLine(copy.body(), way))
            .sorted()
            .map(String::valueOf)
            .toList();
    return " It is compiled as a switch with %s, starting at %s %s."
        .formatted(
            Formats.counted(lines.size(), "way", "ways"),
            lines.size() == 1 ? "line" : "lines",
            String.join(", ", lines));
  }

  private int firstLine(Body body, List<Instruction> block) {
    return block.stream()
        .filter(each -> each.op() != Op.PHI)
        .flatMap(each -> kernel.unit().ownLocation(body, each).stream())
        .findFirst()
        .orElseGet(() -> kernel.unit().location(body, block.getLast()))
        .line();
  }

  private GpuRun.@Nullable Count onGpu(List<Copy> copies) {
    return examined.launchesOf(kernel).stream()
        .filter(launch -> launch < examined.onGpu().size())
        .map(launch -> examined.onGpu().get(launch).counts())
        .flatMap(counts ->
            copies.stream()
                .map(copy ->
                    requireNonNull(
                        counts.get(
                            new Counters.Branch(copy.body().index(), copy.branch().block())))))
        .reduce(GpuRun.Count::plus)
        .orElse(null);
  }
}
