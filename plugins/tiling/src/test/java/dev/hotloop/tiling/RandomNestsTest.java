package dev.hotloop.tiling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.code.nest.FileNests;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RandomNestsTest extends SameResults {
  /** More seeds: -Dnests.seeds=100. */
  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("nests.seeds", 2));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void randomNestsKeepTheirResults(int seed) {
    var random = new Random(seed);
    FileNests file = Fixtures.read(folder, "loops.c", new RandomNests(random).program(10), worker);
    assertThat(file.nests()).hasSizeGreaterThanOrEqualTo(10);

    checkVariants(file, CLANG, "loops.c", 3, random);
  }
}
