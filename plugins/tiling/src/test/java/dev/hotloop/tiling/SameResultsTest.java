package dev.hotloop.tiling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.code.nest.FileNests;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.core.code.worker.NativeWorker;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.tiling.patch.FileEdit;
import dev.hotloop.tiling.patch.Rewrite;
import dev.hotloop.tiling.plan.Kernel;
import dev.hotloop.tiling.plan.Plan;
import dev.hotloop.tiling.plan.Shape;
import dev.hotloop.tiling.poly.Analysis;
import dev.hotloop.tiling.poly.Code;
import dev.hotloop.tiling.poly.Survey;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every shape, at random sizes, must leave every bit as the original does. */
class SameResultsTest {
  private static final String CLANG = TestProjects.TOOLCHAIN.require(Tool.CLANG).toString();
  private static final String CLANGXX = TestProjects.TOOLCHAIN.require(Tool.CLANGXX).toString();
  private static final NativeWorker WORKER = new NativeWorker();
  private static final Analysis ANALYSIS = new Analysis(WORKER, Job.silent());

  @TempDir Path folder;

  private record Subject(Nest nest, Survey survey, List<Shape> shapes) {}

  @AfterAll
  static void stop() {
    WORKER.close();
  }

  @Test
  void everydayCIsTransformedAndCompilesWithoutWarnings() {
    FileNests file = Fixtures.read(folder, "loops.c", Fixtures.resource("everyday.c"), WORKER);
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
    FileNests file = Fixtures.read(folder, "loops.cpp", Fixtures.resource("everyday.cpp"), WORKER);
    assertThat(file.nests()).extracting(Nest::function).containsExactly("absorb", "outer");

    TestProjects.write(
        folder.resolve("loops.cpp"),
        checkVariants(file, CLANGXX, "loops.cpp", 1, new Random(2)).getFirst());
    Fixtures.run(folder, "g++", "-O2", "-Wall", "-Wextra", "-Werror", "-c", "loops.cpp");
  }

  /** More seeds: -Dnests.seeds=100. */
  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("nests.seeds", 2));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void randomNestsKeepTheirResults(int seed) {
    var random = new Random(seed);
    FileNests file = Fixtures.read(folder, "loops.c", new RandomNests(random).program(10), WORKER);
    assertThat(file.nests()).hasSizeGreaterThanOrEqualTo(10);

    checkVariants(file, CLANG, "loops.c", 3, random);
  }

  private List<String> checkVariants(
      FileNests file, String compiler, String name, int count, Random random) {
    String expected = output(compiler, name, file.text()).stdout();
    var subjects = new ArrayList<Subject>();
    for (Nest nest : file.nests()) {
      if (ANALYSIS.survey(nest, file.target()) instanceof Analysis.Found<Survey>(Survey survey)) {
        Analysis.Orders orders = Fixtures.study(ANALYSIS, file, nest, survey, 300).orders();
        subjects.add(
            new Subject(
                nest,
                survey,
                orders.others().isEmpty() ? List.of(orders.written()) : orders.others()));
      }
    }
    var variants = new ArrayList<String>();
    long ran = 0;
    for (int round = 0; round < count; round++) {
      var splices = new ArrayList<FileEdit.Splice>();
      for (Subject subject : subjects) {
        Plan plan =
            randomPlan(
                subject.shapes().get(round == 0 ? 0 : random.nextInt(subject.shapes().size())),
                random);

        if (ANALYSIS.code(subject.nest(), subject.survey(), plan)
            instanceof Analysis.Found<Code>(Code code)) {
          var counted =
              new Code(
                  Stream.concat(Stream.of("taken++;"), code.lines().stream()).toList(),
                  code.allocations());
          splices.add(
              new FileEdit.Splice(
                  subject.nest().span().begin(),
                  subject.nest().span().end(),
                  Rewrite.of(file.text(), subject.nest(), subject.survey(), plan, counted)));
        }
      }
      variants.add(FileEdit.of(name, file.text(), splices).after());
      ProcessResult result = output(compiler, name, variants.getLast());
      assertThat(result.stdout()).as(variants.getLast()).isEqualTo(expected);
      ran += result.stderr().lines().filter(calls -> !calls.equals("0")).count();
    }
    assertThat(ran)
        .as("nests whose new loops ran, and not the fallback")
        .isGreaterThanOrEqualTo(Math.max(1, count * file.nests().size() / 2));
    return variants;
  }

  private static Plan randomPlan(Shape shape, Random random) {
    Plan plan = Plan.untiled(shape);
    for (int kernel = 0; kernel < shape.kernels().size(); kernel++) {
      Kernel loops = shape.kernels().get(kernel);
      plan =
          plan.withBlock(
              kernel,
              new Plan.Block(
                  loops.across() == Kernel.NONE ? 1 : 2 + random.nextInt(2),
                  loops.along() == Kernel.NONE ? 1 : 2 << random.nextInt(2),
                  2,
                  random.nextBoolean()));
    }
    for (int band = 0; band < shape.bands().size(); band++) {
      for (int member = 0; member < shape.bands().get(band).members().size(); member++) {
        int size = List.of(Plan.WHOLE, 1, 3, 4, 4, 8, 8).get(random.nextInt(7));
        plan =
            plan.withSize(band, member, size)
                .withOuterSize(band, member, random.nextInt(8) == 0 ? 2 * size : Plan.WHOLE);
      }
    }
    return plan;
  }

  private ProcessResult output(String compiler, String name, String source) {
    TestProjects.write(folder.resolve(name), source);
    // GCC's runtime, which comes with the compiler; clang's is a package of its own.
    Fixtures.run(
        folder,
        compiler.equals(CLANG) ? "gcc" : "g++",
        "-O1",
        "-fsanitize=address",
        name,
        "-lm",
        "-o",
        "loops");
    return Fixtures.run(folder, folder.resolve("loops").toString());
  }
}
