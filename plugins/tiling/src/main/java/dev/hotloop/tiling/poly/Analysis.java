package dev.hotloop.tiling.poly;

import dev.hotloop.core.code.nest.FileNests;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.core.code.nest.Obstacle;
import dev.hotloop.core.code.worker.NativeRequest;
import dev.hotloop.core.code.worker.NativeWorker;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.machine.Machine;
import dev.hotloop.tiling.model.Geometry;
import dev.hotloop.tiling.model.Model;
import dev.hotloop.tiling.model.Tolerances;
import dev.hotloop.tiling.plan.Plan;
import dev.hotloop.tiling.plan.Shape;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The questions that isl answers about a nest, each in the native worker. */
public record Analysis(NativeWorker worker, Job job) {
  public static final String LIMIT =
      String.format(
          Locale.ROOT,
          "The analysis gave up at its limit of %,d of isl's operations.",
          Isl.MOST_OPERATIONS);
  public static final String WAY_OUT = "Split the nest, or simplify its bounds and conditions.";

  public sealed interface Answer<T> extends Serializable {}

  public record Found<T extends Serializable>(T value) implements Answer<T> {}

  public record Hindered<T>(Obstacle obstacle) implements Answer<T> {}

  /**
   * The orders of a nest.
   *
   * @param gaveUp whether some were too hard to work out
   * @param hindrance the dependence that restricts them most
   */
  public record Orders(
      Shape written, List<Shape> others, boolean gaveUp, @Nullable Obstacle hindrance)
      implements Serializable {}

  public Answer<Survey> survey(Nest nest, FileNests.Target target) {
    return worker.call(new SurveyRequest(nest, target.strictAliasing()), job);
  }

  public Answer<Orders> orders(
      Geometry geometry, Survey survey, Machine machine, FileNests.Target target) {
    return worker.call(
        new OrdersRequest(geometry.nest(), survey, geometry.sizes(), machine, target), job);
  }

  public Answer<Code> code(Nest nest, Survey survey, Plan plan) {
    return worker.call(new CodeRequest(nest, survey, plan), job);
  }

  private interface Request<T extends Serializable> extends NativeRequest<Answer<T>> {
    Nest nest();

    T answer(Isl isl);

    @Override
    default String action() {
      return "analyse the nest at line " + nest().span().line();
    }

    @Override
    default Answer<T> run() {
      try (var isl = new Isl()) {
        return new Found<>(answer(isl));
      } catch (Guards.Impossible e) {
        return new Hindered<>(e.obstacle());
      } catch (Isl.GaveUp e) {
        String cause = String.valueOf(e.getMessage());
        return new Hindered<>(
            new Obstacle(
                nest().span().line(),
                cause.contains("operations") ? LIMIT : "The analysis gave up: " + cause + ".",
                WAY_OUT));
      }
    }
  }

  private record SurveyRequest(Nest nest, boolean strictAliasing) implements Request<Survey> {
    @Override
    public Survey answer(Isl isl) {
      return Guards.survey(isl, nest, strictAliasing);
    }
  }

  private record OrdersRequest(
      Nest nest, Survey survey, List<Long> sizes, Machine machine, FileNests.Target target)
      implements Request<Orders> {
    @Override
    public Orders answer(Isl isl) {
      var model = new Model(new Geometry(nest, sizes), machine, target, Tolerances.usual(machine));
      return new Shapes(Polyhedra.of(isl, nest, survey), survey, model).gather();
    }
  }

  private record CodeRequest(Nest nest, Survey survey, Plan plan) implements Request<Code> {
    @Override
    public Code answer(Isl isl) {
      return LoopWriter.code(Polyhedra.of(isl, nest, survey), plan, survey);
    }
  }
}
