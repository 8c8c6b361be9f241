package dev.hotloop.tiling.search;

import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.core.text.Formats;
import dev.hotloop.tiling.patch.FileEdit;
import dev.hotloop.tiling.plan.Plan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Picks plans from the model alone. */
final class Unmeasured {
  static final long ASSUMED_SIZE = 1000;

  /** The model is too rough to be trusted with less. */
  private static final double LEAST_GAIN = 1.3;

  /** In a shorter nest the guard and the buffers cost more than the model knows. */
  private static final double LEAST_SECONDS = 2e-5;

  /** The new text of each site, and the predicted speed-up of all the analysed ones together. */
  record Picks(Map<Site, String> texts, double speedup) {}

  private Unmeasured() {}

  static Picks pick(
      List<Site> sites,
      Planner planner,
      TileRequest request,
      BooleanSupplier hasTime,
      BiPredicate<Site, String> builds,
      Consumer<String> notes) {
    var texts = new LinkedHashMap<Site, String>();
    var assumed = new TreeSet<String>();
    double before = 0;
    double after = 0;
    for (Site site : sites) {
      Optional<Study> found =
          site.isOpen() && hasTime.getAsBoolean()
              ? planner.study(site, sizes(site.nest(), request, assumed))
              : Optional.empty();
      if (found.isEmpty()) {
        continue;
      }
      Study study = found.get();
      double seconds = study.predict(study.asWritten()).seconds();
      List<Plan> ranked = study.ranked();
      site.leave("No plan is predicted to be " + Formats.times(LEAST_GAIN) + " as fast.");
      if (ranked.isEmpty()) {
        Planner.leaveUntried(site, study);
      }
      for (Plan plan : ranked) {
        if (!texts.containsKey(site) && seconds > LEAST_SECONDS && study.gain(plan) >= LEAST_GAIN) {
          planner
              .text(site, plan)
              .filter(text -> builds.test(site, text))
              .ifPresent(text -> {
                texts.put(site, text);
                site.transform(plan, false);
              });
        }
      }
      before += seconds;
      after += site.chosen().map(plan -> study.predict(plan).seconds()).orElse(seconds);
    }
    if (!assumed.isEmpty()) {
      notes.accept(
          "Without a run, these were taken to be "
              + ASSUMED_SIZE
              + ": "
              + String.join(", ", assumed)
              + ". Give them with --set NAME=VALUE.");
    }
    return new Picks(texts, after > 0 ? before / after : 1);
  }

  private static List<Long> sizes(Nest nest, TileRequest request, Set<String> assumed) {
    var sizes = new ArrayList<Long>();
    for (Nest.Size size : nest.sizes()) {
      String name = FileEdit.decoded(size.text());
      Long value = size.value() != null ? size.value() : request.sizes().get(name);
      if (value == null && !name.contains("sizeof")) {
        assumed.add(name);
      }
      sizes.add(Objects.requireNonNullElse(value, ASSUMED_SIZE));
    }
    return sizes;
  }
}
