package dev.hotloop.tiling.search;

import dev.hotloop.core.code.nest.Obstacle;
import dev.hotloop.core.machine.Machine;
import dev.hotloop.tiling.model.Geometry;
import dev.hotloop.tiling.patch.Rewrite;
import dev.hotloop.tiling.plan.Plan;
import dev.hotloop.tiling.poly.Analysis;
import dev.hotloop.tiling.poly.Code;
import java.util.List;
import java.util.Optional;

/** Takes sites from their sizes to their orders, and plans to their text. */
record Planner(Analysis analysis, Machine machine) {
  Optional<Study> study(Site site, List<Long> sizes) {
    analysis.job().progress("Planning " + site.place());
    var geometry = new Geometry(site.nest(), sizes);
    switch (analysis.orders(geometry, site.survey(), machine, site.file().target())) {
      case Analysis.Hindered<Analysis.Orders> hindered -> site.refuse(hindered.obstacle());
      case Analysis.Found<Analysis.Orders> found ->
          site.studied(
              new Study(site.path(), geometry, found.value(), machine, site.file().target()));
    }
    return site.study();
  }

  /** Empty where isl gives up on it. */
  Optional<String> text(Site site, Plan plan) {
    return switch (analysis.code(site.nest(), site.survey(), plan)) {
      case Analysis.Found<Code> found ->
          Optional.of(
              Rewrite.of(site.file().text(), site.nest(), site.survey(), plan, found.value()));
      case Analysis.Hindered<Code> hindered -> {
        site.leave(hindered.obstacle().describe());
        yield Optional.empty();
      }
    };
  }

  /** Says why a nest has no plan to try. */
  static void leaveUntried(Site site, Study study) {
    Analysis.Orders orders = study.orders();
    boolean tied = orders.others().stream().allMatch(shape -> shape.bands().isEmpty());
    if (orders.gaveUp() && orders.others().isEmpty()) {
      site.refuse(new Obstacle(site.span().line(), Analysis.LIMIT, Analysis.WAY_OUT));
    } else if (tied && orders.hindrance() != null) {
      site.refuse(orders.hindrance());
    } else {
      site.leave("The model finds no better order than the written one.");
    }
  }
}
