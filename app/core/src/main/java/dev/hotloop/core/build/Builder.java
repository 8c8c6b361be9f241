package dev.hotloop.core.build;

import dev.hotloop.core.job.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Builds a project's variants, each once. Thread-safe. */
public interface Builder {
  /**
   * Builds with clang, with debug information and relocations kept, or returns the cached build.
   */
  Build build(Variant variant, Job job);

  /**
   * Builds with the user's own compiler, where that is not clang. The variant may hold a patch, but
   * no recipe.
   */
  Optional<Build> buildWithOwnCompiler(Variant variant, Job job);

  /** Builds as the user would: with their own compiler, unless a recipe calls for clang. */
  default Build buildAsUser(Variant variant, Job job) {
    return variant.recipe().equals(Recipe.BASELINE)
        ? buildWithOwnCompiler(variant, job).orElseGet(() -> build(variant, job))
        : build(variant, job);
  }

  /** The IR behind a build, made on first use. Empty where clang did not compile it. */
  default List<UnitIr> ir(Build build, Job job) {
    return ir(build, _ -> true, job);
  }

  /** The same for the units of some source files. */
  List<UnitIr> ir(Build build, Predicate<Path> sources, Job job);

  /**
   * The final assembly behind a build, made on first use. Empty where clang did not compile it, or
   * where the linker generates the code.
   */
  Optional<BuildAssembly> assembly(Build build, Job job);

  /** For trying many optimisations on the files of a build that clang made from sources. */
  Workshop workshop(Build build);

  /** The most recently built version of the sources that differs from the files on disk. */
  Optional<EarlierVersion> versionBefore();

  /** Keeps a build's sources from serving as the version before, until they are built again. */
  void forgetVersion(Build build);
}
