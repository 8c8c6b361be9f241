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
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Every shape, at random sizes, must leave every bit as the original does. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SameResults {
  static final String CLANG = TestProjects.TOOLCHAIN.require(Tool.CLANG).toString();
  static final String CLANGXX = TestProjects.TOOLCHAIN.require(Tool.CLANGXX).toString();
  final NativeWorker worker = new NativeWorker();
  private final Analysis analysis = new Analysis(worker, Job.silent());

  @TempDir Path folder;

  private record Subject(Nest nest, Survey survey, List<Shape> shapes) {}

  @AfterAll
  void stop() {
    worker.close();
  }

  List<String> checkVariants(
      FileNests file, String compiler, String name, int count, Random random) {
    String expected = output(compiler, name, file.text()).stdout();
    var subjects = new ArrayList<Subject>();
    for (Nest nest : file.nests()) {
      if (analysis.survey(nest, file.target()) instanceof Analysis.Found<Survey>(Survey survey)) {
        Analysis.Orders orders = Fixtures.study(analysis, file, nest, survey, 300).orders();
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

        if (analysis.code(subject.nest(), subject.survey(), plan)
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
