package dev.hotloop.tiling.model;

import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.plan.Kernel;
import dev.hotloop.tiling.plan.Plan;
import dev.hotloop.tiling.plan.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives a shape the register blocks and tile sizes that the model likes best. */
public final class Sizer {
  public static final List<Integer> SIZES =
      List.of(1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 1024, 2048);

  /** Simpler code wins a tie. */
  private static final double LEAST_GAIN = 1.005;

  private static final double SECOND_LEVEL_GAIN = 1.02;

  /** The sizes that sweeps start from, since one loop at a time gets stuck. */
  private static final List<Integer> STARTS = List.of(Plan.WHOLE, 8, 64, 192);

  private static final List<Integer> ROUGH_START = List.of(192);
  private static final int MOST_ROWS = 8;
  private static final int MOST_VECTORS = 8;
  private static final int SWEEPS = 3;

  private final Model model;
  private final Map<Plan, Double> costs = new HashMap<>();

  public Sizer(Model model) {
    this.model = model;
  }

  public Plan size(Shape shape) {
    return size(shape, STARTS);
  }

  /** Several times quicker, and good enough to tell shapes apart. */
  public Plan roughly(Shape shape) {
    return size(shape, ROUGH_START);
  }

  private Plan size(Shape shape, List<Integer> starts) {
    Plan plan = Plan.untiled(shape);
    for (int band = 0; band < shape.bands().size(); band++) {
      costs.clear();
      plan = sizeBand(plan, band, starts);
    }
    return plan;
  }

  private Plan sizeBand(Plan untiled, int band, List<Integer> starts) {
    int members = untiled.shape().bands().get(band).members().size();
    Plan best = untiled;
    for (int size : starts) {
      Plan plan = untiled;
      for (int member = 0; member < members; member++) {
        plan = plan.withSize(band, member, size < extent(plan, band, member) ? size : Plan.WHOLE);
      }
      for (int sweep = 0; sweep < SWEEPS; sweep++) {
        Plan before = plan;
        plan = sweepSizes(sweepBlocks(plan, band), band);
        if (plan.equals(before)) {
          break;
        }
      }
      best = better(best, plan, band, LEAST_GAIN);
    }
    return secondLevel(best, band);
  }

  private Plan sweepBlocks(Plan start, int band) {
    Plan best = start;
    for (int index = 0; index < start.blocks().size(); index++) {
      if (start.shape().kernels().get(index).band() == band) {
        Plan base = best;
        for (Plan.Block block : blocks(base, index)) {
          best = better(best, base.withBlock(index, block), band, LEAST_GAIN);
        }
      }
    }
    return best;
  }

  /** Those that fit the registers. */
  private List<Plan.Block> blocks(Plan plan, int index) {
    Kernel kernel = plan.shape().kernels().get(index);
    Nest.Statement statement = model.geometry().nest().statements().get(kernel.statement());
    int width =
        kernel.along() == Kernel.NONE ? 1 : model.arithmetic().width(statement, kernel.vectors());
    var blocks = new ArrayList<>(List.of(Plan.Block.UNUSED));
    for (int rows :
        kernel.across() == Kernel.NONE ? List.of(1) : List.of(1, 2, 3, 4, 6, MOST_ROWS)) {
      for (int vectors :
          kernel.along() == Kernel.NONE ? List.of(1) : List.of(1, 2, 3, 4, MOST_VECTORS)) {
        var block = new Plan.Block(rows, vectors * width, width, false);
        if (block.isUsed()
            && model.arithmetic().registers(kernel, block) <= model.usableRegisters()) {
          blocks.add(block);
          if (kernel.across() != Kernel.NONE
              && kernel.along() != Kernel.NONE
              && kernel.reductions().size() == 1) {
            blocks.add(new Plan.Block(rows, vectors * width, width, true));
          }
        }
      }
    }
    return blocks;
  }

  private Plan sweepSizes(Plan start, int band) {
    Plan best = start;
    for (int member = 0; member < start.tilings().get(band).inner().size(); member++) {
      Plan base = best;
      for (int size : SIZES) {
        if (size < extent(base, band, member)) {
          best = better(best, base.withSize(band, member, size), band, LEAST_GAIN);
        }
      }
      best = better(base.withSize(band, member, Plan.WHOLE), best, band, LEAST_GAIN);
    }
    return best;
  }

  /** Tiles of tiles serve a farther cache. One loop alone seldom does, so all start together. */
  private Plan secondLevel(Plan single, int band) {
    List<Integer> inner = single.tilings().get(band).inner();
    Plan best = single;
    for (int factor : List.of(2, 4, 8)) {
      Plan plan = single;
      for (int member = 0; member < inner.size(); member++) {
        int size = factor * inner.get(member);
        plan =
            plan.withOuterSize(band, member, size < extent(plan, band, member) ? size : Plan.WHOLE);
      }
      for (int member = 0; member < inner.size(); member++) {
        plan = better(plan.withOuterSize(band, member, Plan.WHOLE), plan, band, LEAST_GAIN);
      }
      best = better(best, plan, band, SECOND_LEVEL_GAIN);
    }
    return best;
  }

  private double extent(Plan plan, int band, int member) {
    return model.geometry().extent(plan.shape(), band, member);
  }

  private Plan better(Plan incumbent, Plan challenger, int band, double margin) {
    return cost(challenger, band) * margin < cost(incumbent, band) ? challenger : incumbent;
  }

  private double cost(Plan plan, int band) {
    return costs.computeIfAbsent(
        plan, _ -> model.predict(plan, plan.shape().bands().get(band).statements()).seconds());
  }
}
