package dev.hotloop.core.build;

import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Artifact;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.core.text.Digest;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a build's libraries and executable out of its objects. */
final class Linker {
  /** They would take away the symbols and lines that every view needs. */
  private static final Set<String> STRIPPING =
      Set.of("-s", "-Wl,-s", "-Wl,-S", "-Wl,--strip-all", "-Wl,--strip-debug");

  private final Toolchain toolchain;
  private final List<Artifact> artifacts;
  private final Map<SourceUnit, UnitPlan> plans;

  Linker(Toolchain toolchain, List<Artifact> artifacts, List<UnitPlan> plans) {
    this.toolchain = toolchain;
    this.artifacts = artifacts;
    this.plans = plans.stream().collect(Collectors.toMap(UnitPlan::unit, plan -> plan));
  }

  /** A digest of everything that goes into the link. */
  String key() {
    var key = new Digest();
    for (Artifact artifact : artifacts) {
      List<String> arguments = arguments(artifact, Path.of(""));
      key.add(artifact.fileName())
          .addAll(arguments)
          .addAll(plansOf(artifact).map(UnitPlan::key).toList());
      OutsideInputs.among(artifact.directory(), arguments)
          .forEach(file -> key.add(FileTrees.stamp(file)));
    }
    return key.hex();
  }

  void link(Function<UnitPlan, Path> objects, Path folder, Job job) {
    artifacts.forEach(artifact -> link(artifact, objects, List.of(), folder, job));
  }

  /** The compiler's call that links the program, unless there are libraries to make too. */
  Optional<Command> onlyCall(Function<UnitPlan, Path> objects, Path folder) {
    return artifacts.size() == 1
        ? Optional.of(command(artifacts.getFirst(), objects, List.of(), folder))
        : Optional.empty();
  }

  /** Links one module and the static libraries. The other shared ones must be in the folder. */
  void linkOnly(
      String module, Function<UnitPlan, Path> objects, List<String> extra, Path folder, Job job) {
    for (Artifact artifact : artifacts) {
      if (artifact.kind() == Artifact.Kind.STATIC_LIBRARY || artifact.fileName().equals(module)) {
        link(artifact, objects, extra, folder, job);
      }
    }
  }

  private void link(
      Artifact artifact,
      Function<UnitPlan, Path> objects,
      List<String> extra,
      Path folder,
      Job job) {
    job.progress("Linking " + artifact.fileName());
    BuildFailures.requireLinked(
        Processes.run(command(artifact, objects, extra, folder), job), artifact);
  }

  private Command command(
      Artifact artifact, Function<UnitPlan, Path> objects, List<String> extra, Path folder) {
    String output = folder.resolve(artifact.fileName()).toString();
    List<String> inputs = plansOf(artifact).map(objects).map(Path::toString).toList();
    return artifact.kind() == Artifact.Kind.STATIC_LIBRARY
        ? archiver(artifact).with("qcsD", output).with(inputs)
        : driver(artifact)
            .with(inputs)
            .with(arguments(artifact, folder))
            .with(extra)
            .with("-o", output);
  }

  private Command archiver(Artifact artifact) {
    // Only GNU ar can index the objects that GCC writes for link-time optimisation.
    return plansOf(artifact).allMatch(plan -> plan.compiler().isClang())
        ? toolchain.command(Tool.AR)
        : Command.of(List.of("ar"));
  }

  private Command driver(Artifact artifact) {
    UnitPlan leading =
        Stream.concat(plansOf(artifact), artifacts.stream().flatMap(this::plansOf))
            .min(
                Comparator.comparing(plan ->
                    plan.unit().language() != SourceUnit.Language.CXX
                        && plan.unit().language() != SourceUnit.Language.IR))
            .orElseThrow();
    Command command = leading.compiler().in(artifact.directory());
    boolean linkerNamed =
        arguments(artifact, Path.of("")).stream()
            .anyMatch(word -> word.startsWith("-fuse-ld=") && !word.endsWith("=lld"));
    if (leading.compiler().isClang()) {
      command = command.with("-Qunused-arguments");
      return linkerNamed
          ? command
          : command.with("-fuse-ld=lld", "--ld-path=" + toolchain.require(Tool.LLD));
    }
    return command;
  }

  private List<String> arguments(Artifact artifact, Path folder) {
    var words = new ArrayList<String>();
    plansOf(artifact).findFirst().ifPresent(plan -> words.addAll(UnitFlags.forLink(plan.flags())));
    for (Artifact.LinkItem item : artifact.link()) {
      words.add(
          switch (item) {
            case Artifact.LinkArgument argument -> argument.text();
            case Artifact.LinkArtifact library -> folder.resolve(library.fileName()).toString();
          });
    }
    words.removeAll(STRIPPING);
    // `gcc` compiles C++ too, but does not link its library as `g++` does.
    if (plans.values().stream()
        .anyMatch(plan ->
            !plan.compiler().isClang()
                && plan.unit().language() == SourceUnit.Language.CXX
                && !plan.unit().compiler().contains("++"))) {
      words.addAll(List.of("-lstdc++", "-lm"));
    }
    if (artifact.kind() == Artifact.Kind.SHARED_LIBRARY) {
      words.addAll(List.of("-shared", "-Xlinker", "-soname", "-Xlinker", artifact.fileName()));
    }
    if (artifacts.stream().anyMatch(other -> other.kind() == Artifact.Kind.SHARED_LIBRARY)) {
      // Ahead of the user's own run paths, which may lead to their copies of the same libraries.
      words.addFirst("-Wl,--enable-new-dtags,-rpath,$ORIGIN");
    }
    words.add("-Wl,--emit-relocs");
    return words;
  }

  private Stream<UnitPlan> plansOf(Artifact artifact) {
    return artifact.units().stream().map(unit -> Objects.requireNonNull(plans.get(unit)));
  }
}
