package dev.hotloop.tiling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.code.nest.FileNests;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.core.testing.TestProjects;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class EverydayNestsTest extends SameResults {
  @Test
  void everydayCIsTransformedAndCompilesWithoutWarnings() {
    FileNests file = Fixtures.read(folder, "loops.c", Fixtures.resource("everyday.c"), worker);
    assertThat(file.nests())
        .extracting(Nest::function)
        .containsExactly(
            "flat",
            "unsigned_counters",
            "variable_length",
            "macros",
            "aliases",
            "members",
            "structures",
            "sweeps",
            "factors",
            "normalises",
            "constants");

    for (String variant : checkVariants(file, CLANG, "loops.c", 4, new Random(1))) {
      TestProjects.write(folder.resolve("loops.c"), variant);
      for (String compiler : List.of(CLANG, "gcc")) {
        Fixtures.run(folder, compiler, "-O2", "-Wall", "-Wextra", "-Werror", "-c", "loops.c");
      }
    }
  }

  @Test
  void soAreVectorsAndMembersInCxx() {
    FileNests file = Fixtures.read(folder, "loops.cpp", Fixtures.resource("everyday.cpp"), worker);
    assertThat(file.nests()).extracting(Nest::function).containsExactly("absorb", "outer");

    TestProjects.write(
        folder.resolve("loops.cpp"),
        checkVariants(file, CLANGXX, "loops.cpp", 1, new Random(2)).getFirst());
    Fixtures.run(folder, "g++", "-O2", "-Wall", "-Wextra", "-Werror", "-c", "loops.cpp");
  }
}
