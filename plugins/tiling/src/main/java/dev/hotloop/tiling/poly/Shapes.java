package dev.hotloop.tiling.poly;

import dev.hotloop.tiling.model.Model;
import dev.hotloop.tiling.model.Sizer;
import dev.hotloop.tiling.plan.Shape;
import dev.hotloop.tiling.poly.Scheduler.Fusion;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Gathers the distinct orders that are worth trying for a nest. */
final class Shapes {
  private static final double LEAST_FUSION_GAIN = 1.02;

  /** A merge that gains nothing may still open the way to the next. */
  private static final int LOOK_AHEAD = 2;

  private final Polyhedra polyhedra;
  private final Scheduler scheduler;
  private final Edges edges;
  private final Model model;
  private final List<Integer> all;
  private final List<Shape> found = new ArrayList<>();
  private boolean gaveUp;

  Shapes(Polyhedra polyhedra, Survey survey, Model model) {
    this.polyhedra = polyhedra;
    this.model = model;
    scheduler = new Scheduler(polyhedra);
    edges = Edges.of(polyhedra, polyhedra.isl().read(Polyhedra.MAP, survey.dependences()));
    all = polyhedra.statements();
  }

  Analysis.Orders gather() {
    Shape written = ShapeBuilder.build("as written", scheduler.asWritten(all, 0), all, edges, true);
    add(
        all.size() > 1 ? "distributed" : "reordered",
        () -> scheduler.schedule(all, edges, Fusion.NONE));
    if (all.size() > 1) {
      add("fused where it pays", this::greedy);
      add("fused", () -> scheduler.schedule(all, edges, Fusion.DEEP));
      add("fused fully", () -> scheduler.schedule(all, edges, Fusion.ALL));
      for (int depth = 1; depth <= 2; depth++) {
        int kept = depth;
        String loops = depth == 1 ? "the outer loop" : "two outer loops";
        add("distributed inside " + loops, () -> scheduler.keeping(kept, all, edges, Fusion.NONE));
        add("fused inside " + loops, () -> scheduler.keeping(kept, all, edges, Fusion.ALL));
      }
    }
    return new Analysis.Orders(
        written, List.copyOf(found), gaveUp, Hindrances.first(polyhedra, edges));
  }

  private void add(String name, Supplier<Tree> schedule) {
    polyhedra.isl().restart();
    try {
      Tree tree = schedule.get();

      for (boolean joined : List.of(false, true)) {
        Shape shape =
            ShapeBuilder.build(joined ? name + ", in one body" : name, tree, all, edges, joined);
        boolean differs =
            !joined || shape.bands().stream().anyMatch(band -> band.statements().size() > 1);
        if (differs && found.stream().noneMatch(shape::sameAs)) {
          found.add(shape);
        }
      }
    } catch (Isl.GaveUp e) {
      gaveUp = true;
      polyhedra.isl().restart();
    }
  }

  /** Merges neighbours while the model says that the fused and tiled nest is the faster. */
  private Tree greedy() {
    List<List<Integer>> groups = edges.components(all);
    List<Tree.Branch> apart =
        groups.stream()
            .map(group -> new Tree.Branch(group, scheduler.schedule(group, edges, Fusion.NONE)))
            .toList();
    List<Double> alone = groups.size() < 3 ? List.of() : apart.stream().map(this::seconds).toList();
    var branches = new ArrayList<Tree.Branch>();
    for (int first = 0; first < apart.size(); ) {
      Tree.Branch best = apart.get(first);
      int last = first;
      double saved = 0;
      for (int end = first + 1; end < alone.size() && end <= last + LOOK_AHEAD; end++) {
        polyhedra.isl().restart();
        List<Integer> merged =
            groups.subList(first, end + 1).stream().flatMap(List::stream).sorted().toList();
        var fused = new Tree.Branch(merged, scheduler.schedule(merged, edges, Fusion.ALL));
        double gain =
            fused.tree() instanceof Tree.Band
                ? alone.subList(first, end + 1).stream().mapToDouble(each -> each).sum()
                    - seconds(fused) * LEAST_FUSION_GAIN
                : 0;
        if (gain > saved) {
          best = fused;
          last = end;
          saved = gain;
        }
      }
      branches.add(best);
      first = last + 1;
    }
    return branches.size() == 1 ? branches.getFirst().tree() : new Tree.Sequence(branches);
  }

  private double seconds(Tree.Branch branch) {
    return model
        .predict(
            new Sizer(model)
                .roughly(ShapeBuilder.build("", branch.tree(), branch.statements(), edges, false)))
        .seconds();
  }
}
