package dev.hotloop.core.build;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.FolderCache;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.core.job.Parallel;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Artifact;
import dev.hotloop.core.project.BuildPlan;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.core.text.Digest;
import dev.hotloop.core.text.Spelling;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Builds under {@code .hotloop/cache}, where objects and programs are named by their inputs. */
public final class CachedBuilder implements Builder {
  private static final String DIGEST_FILE = "code-digest";

  private final Project project;
  private final Toolchain toolchain;
  private final UnitPlanner planner;
  private final UnitCompiler compiler;
  private final Map<String, List<UnitPlan>> plansByBuild = new ConcurrentHashMap<>();

  public CachedBuilder(Project project, Toolchain toolchain) {
    this.project = project;
    this.toolchain = toolchain;
    planner = new UnitPlanner(project, toolchain);
    compiler = new UnitCompiler(project, toolchain);
  }

  @Override
  public Build build(Variant variant, Job job) {
    return switch (project.build()) {
      case BuildPlan.Prebuilt prebuilt -> existing(prebuilt.binary(), variant);
      case BuildPlan.Compiled compiled when compiled.artifacts().isEmpty() ->
          throw HotloopException.badInput(
              project.scope() + " is a model, and has no program to build.",
              "`hotloop model` evaluates it.");
      case BuildPlan.Compiled compiled -> {
        Build build = compile(compiled, variant, unit -> Compiler.clang(toolchain, unit), job);
        if (variant.patch().isEmpty()) {
          new SourceHistory(project).add(build.sources());
        }
        yield build;
      }
    };
  }

  @Override
  public Optional<Build> buildWithOwnCompiler(Variant variant, Job job) {
    if (!variant.recipe().equals(Recipe.BASELINE)) {
      throw new IllegalArgumentException("a recipe is for clang alone");
    }
    var own = new HashMap<String, Optional<Compiler>>();
    project.build().units().stream()
        .filter(unit -> !unit.compiler().isEmpty())
        .forEach(
            unit -> own.computeIfAbsent(unit.compiler(), _ -> Compiler.own(toolchain, unit, job)));
    if (!(project.build() instanceof BuildPlan.Compiled compiled)
        || own.values().stream().noneMatch(Optional::isPresent)) {
      return Optional.empty();
    }
    return Optional.of(
        compile(
            compiled,
            variant,
            unit ->
                own.getOrDefault(unit.compiler(), Optional.empty())
                    .filter(_ -> unit.language() != SourceUnit.Language.IR)
                    .orElseGet(() -> Compiler.clang(toolchain, unit)),
            job));
  }

  @Override
  public List<UnitIr> ir(Build build, Predicate<Path> sources, Job job) {
    try (var _ = MachineLock.working(job)) {
      List<UnitPlan> plans =
          plansByBuild.getOrDefault(build.key(), List.of()).stream()
              .filter(plan -> UnitCompiler.hasIr(plan) && sources.test(plan.unit().source()))
              .toList();
      return eachUnit("Making IR for ", plans, plan -> compiler.ir(plan, job), job);
    }
  }

  @Override
  public Optional<BuildAssembly> assembly(Build build, Job job) {
    List<UnitPlan> plans = plansByBuild.getOrDefault(build.key(), List.of());
    List<UnitPlan> generated = plans.stream().filter(UnitCompiler::hasIr).toList();
    if (!(project.build() instanceof BuildPlan.Compiled compiled)
        || generated.isEmpty()
        || plans.stream().anyMatch(plan -> UnitFlags.usesLto(plan.flags()))) {
      return Optional.empty();
    }
    try (var _ = MachineLock.working(job)) {
      List<Path> files =
          eachUnit("Making assembly for ", generated, plan -> compiler.assembly(plan, job), job);
      return Optional.of(
          new BuildAssembly(
              project,
              build,
              compiler,
              new Linker(toolchain, compiled.artifacts(), plans),
              generated,
              files));
    }
  }

  @Override
  public Workshop workshop(Build build) {
    List<UnitPlan> plans = plansByBuild.get(build.key());
    if (plans == null || !(project.build() instanceof BuildPlan.Compiled compiled)) {
      throw notFromSources(build.executable());
    }
    return new Workshop(
        project, build, plans, compiler, new Linker(toolchain, compiled.artifacts(), plans));
  }

  @Override
  public Optional<EarlierVersion> versionBefore() {
    return new SourceHistory(project).beforeEdit();
  }

  @Override
  public void forgetVersion(Build build) {
    new SourceHistory(project).remove(build.sources());
  }

  private Build existing(Path binary, Variant variant) {
    if (!variant.recipe().equals(Recipe.BASELINE) || !variant.patch().isEmpty()) {
      throw notFromSources(binary);
    }
    String key = new Digest().add(binary.toString()).addContent(binary).hex();
    return new Build(
        variant,
        key,
        key,
        new FolderCache(project, "builds").get(key, _ -> {}),
        binary,
        List.of(),
        List.of(),
        "prebuilt",
        List.of());
  }

  private static HotloopException notFromSources(Path binary) {
    return HotloopException.badInput(
        binary.getFileName() + " is a prebuilt program, so Hotloop cannot build variants of it.",
        "Name its `sources` or `compile-commands` under [build] in hotloop.toml.");
  }

  private Build compile(
      BuildPlan.Compiled compiled,
      Variant variant,
      Function<SourceUnit, Compiler> compilers,
      Job job) {
    try (var _ = MachineLock.working(job)) {
      Overlay patch = Overlay.of(project, variant.patch());
      requireKnownFiles(variant.recipe());
      job.progress("Reading the sources");
      List<UnitPlan> plans =
          Parallel.map(
              compiled.units(),
              unit ->
                  planner.plan(
                      unit,
                      compilers.apply(unit),
                      variant
                          .recipe()
                          .files()
                          .getOrDefault(name(unit), variant.recipe().defaults()),
                      patch,
                      job));
      List<Build.SourceFile> sources =
          plans.stream().flatMap(plan -> plan.files().stream()).distinct().toList();
      requireEffect(patch, sources);
      var linker = new Linker(toolchain, compiled.artifacts(), plans);
      String key = linker.key();
      Path folder =
          new FolderCache(project, "builds")
              .get(
                  key,
                  made -> {
                    eachUnit("Compiling ", plans, plan -> compiler.object(plan, job), job);
                    linker.link(
                        plan -> compiler.object(plan, job),
                        Files.createDirectory(made.resolve("bin")),
                        job);
                    Files.writeString(made.resolve(DIGEST_FILE), codeDigest(compiled, made, job));
                  });
      plansByBuild.put(key, plans);
      List<String> notes = notes(plans, job);
      notes.forEach(job::note);
      return new Build(
          variant,
          key,
          Files.readString(folder.resolve(DIGEST_FILE)),
          folder,
          outputs(compiled, Artifact.Kind.EXECUTABLE, folder).getLast(),
          outputs(compiled, Artifact.Kind.SHARED_LIBRARY, folder),
          sources,
          plans.getLast().compiler().version(),
          notes);
    } catch (IOException e) {
      throw HotloopException.io("read the build cache (.hotloop/cache may be deleted)", e);
    }
  }

  private <R> List<R> eachUnit(
      String verb, List<UnitPlan> plans, Function<UnitPlan, R> step, Job job) {
    var begun = new AtomicInteger();
    return Parallel.map(
        plans,
        plan -> {
          job.progress(verb + name(plan.unit()), (double) begun.getAndIncrement() / plans.size());
          return step.apply(plan);
        });
  }

  private void requireKnownFiles(Recipe recipe) {
    List<String> known = project.build().units().stream().map(this::name).toList();
    for (String file : recipe.files().keySet()) {
      if (!known.contains(file)) {
        throw HotloopException.badInput(
            "The recipe names " + file + ", which the project does not compile.",
            Spelling.nearest(file, known)
                .map(nearest -> "Did you mean " + nearest + "?")
                .orElse(""));
      }
    }
  }

  /** A patch that reaches no compiler would pass for one that makes no difference. */
  private void requireEffect(Overlay patch, List<Build.SourceFile> sources) {
    if (!patch.contents().isEmpty()
        && sources.stream().noneMatch(file -> patch.contents().containsValue(file.content()))) {
      throw HotloopException.badInput(
          "The patch changes no file that the project compiles or includes.",
          "It changes "
              + patch.contents().keySet().stream()
                  .map(file -> project.displayName(file.toString()))
                  .collect(Collectors.joining(", "))
              + ".");
    }
  }

  /** Of what gets loaded: no debug data, and no build id, which is a hash over that too. */
  private String codeDigest(BuildPlan.Compiled compiled, Path folder, Job job) throws IOException {
    var digest = new Digest();
    Path image = folder.resolve("image");
    for (Artifact.Kind kind : List.of(Artifact.Kind.EXECUTABLE, Artifact.Kind.SHARED_LIBRARY)) {
      for (Path module : outputs(compiled, kind, folder)) {
        Processes.run(
                toolchain.command(
                    Tool.OBJCOPY,
                    "-O",
                    "binary",
                    "-R",
                    ".note.gnu.build-id",
                    module.toString(),
                    image.toString()),
                job)
            .orFail(
                HotloopException.Kind.PROGRAM_FAILED,
                "The linked " + module.getFileName() + " could not be read.",
                "");
        digest.addContent(image);
      }
    }
    Files.deleteIfExists(image);
    return digest.hex();
  }

  private static List<Path> outputs(BuildPlan.Compiled compiled, Artifact.Kind kind, Path folder) {
    return compiled.artifacts().stream()
        .filter(artifact -> artifact.kind() == kind)
        .map(artifact -> folder.resolve("bin").resolve(artifact.fileName()))
        .toList();
  }

  private List<String> notes(List<UnitPlan> plans, Job job) {
    var notes = new LinkedHashSet<String>();
    for (UnitPlan plan : plans) {
      if (UnitCompiler.hasIr(plan)
          && plan.optimization().passes().isEmpty()
          && UnitFlags.isUnoptimized(plan.unit().flags())) {
        notes.add(
            "The project names no optimisation level, or -O0, so its baseline is built at -O3.");
      }
      if (plan.optimization().isPipeline() && UnitFlags.usesLto(plan.unit().flags())) {
        notes.add(
            "A pass list is built without the project's -flto, which would run other passes after it.");
      }
      if (plan.unit().language() == SourceUnit.Language.IR
          && IrInput.wasUnoptimized(IrInput.prepare(plan, project, toolchain, job))) {
        notes.add(
            name(plan.unit())
                + " was made at -O0, so its optnone and noinline marks were removed. IR from `clang -O3 -Xclang -disable-llvm-passes` optimises better.");
      }
    }
    return List.copyOf(notes);
  }

  private String name(SourceUnit unit) {
    return project.root().relativize(unit.source()).toString();
  }
}
