package dev.hotloop.core.project;

import java.nio.file.Path;
import java.util.List;

/** How a project becomes an executable. */
public sealed interface BuildPlan {
  /** Every translation unit that Hotloop compiles. */
  List<SourceUnit> units();

  /** Every program and library that Hotloop links. */
  default List<Artifact> artifacts() {
    return List.of();
  }

  /** A program that exists already, and has no variants. */
  record Prebuilt(Path binary) implements BuildPlan {
    @Override
    public List<SourceUnit> units() {
      return List.of();
    }
  }

  /** Libraries in the order that they must be built, then the executable. */
  record Compiled(List<Artifact> artifacts) implements BuildPlan {
    @Override
    public List<SourceUnit> units() {
      return artifacts.stream().flatMap(artifact -> artifact.units().stream()).distinct().toList();
    }
  }
}
