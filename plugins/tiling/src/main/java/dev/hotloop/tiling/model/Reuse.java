package dev.hotloop.tiling.model;

import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/**
 * Data that a later part of a nest takes up from an earlier one.
 *
 * @param from the index of an outermost loop
 * @param bytes touched between the two uses
 * @param level the nearest cache that still holds it, from 0; one past the last for memory
 */
public record Reuse(int from, int to, String array, double bytes, int level) {
  /** The edges between a nest's outermost loops, under a plan. */
  public static List<Reuse> between(Model model, Plan plan, int lineBytes) {
    Nest nest = model.geometry().nest();
    List<Walk> walks =
        plan.shape().steps().keySet().stream()
            .map(statement -> model.walk(plan, statement))
            .toList();
    var edges = new ArrayList<Reuse>();
    for (int array = 0; array < nest.arrays().size(); array++) {
      int wanted = array;
      var heaviest = new TreeMap<Integer, Walk>();
      walks.stream()
          .filter(walk ->
              walk.statement().depth() > 0
                  && walk.statement().accesses().stream()
                      .anyMatch(
                          access -> access.array() == wanted && !access.subscripts().isEmpty()))
          .forEach(walk ->
              heaviest.merge(
                  part(nest, walk),
                  walk,
                  (old, fresh) ->
                      fresh.statement().depth() > old.statement().depth() ? fresh : old));
      List<Walk> users = List.copyOf(heaviest.values());
      for (int at = 1; at < users.size(); at++) {
        Footprint distance = distance(model, walks, users.get(at - 1), users.get(at));
        edges.add(
            new Reuse(
                part(nest, users.get(at - 1)),
                part(nest, users.get(at)),
                nest.arrays().get(array).name(),
                distance.lines(lineBytes) * lineBytes,
                model.level(distance)));
      }
    }
    return edges;
  }

  /** All that runs from one to the other, within one iteration of the loops that they share. */
  private static Footprint distance(Model model, List<Walk> walks, Walk first, Walk second) {
    List<Walk> together = walks;
    int depth = 0;
    for (;
        depth < first.length() && Model.place(first, depth) == Model.place(second, depth);
        depth++) {
      int at = depth;
      together =
          together.stream()
              .filter(walk -> Model.place(walk, at) == Model.place(first, at))
              .toList();
    }
    int parting = depth;
    int low = Math.min(Model.place(first, parting), Model.place(second, parting));
    int high = Math.max(Model.place(first, parting), Model.place(second, parting));
    return model.footprint(
        together.stream()
            .filter(walk -> Model.place(walk, parting) >= low && Model.place(walk, parting) <= high)
            .toList(),
        parting);
  }

  private static int part(Nest nest, Walk walk) {
    return nest.statements().stream()
        .filter(statement -> statement.depth() > 0)
        .map(statement -> statement.positions().getFirst())
        .distinct()
        .toList()
        .indexOf(walk.statement().positions().getFirst());
  }
}
