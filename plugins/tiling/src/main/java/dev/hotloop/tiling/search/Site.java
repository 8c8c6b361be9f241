package dev.hotloop.tiling.search;

import dev.hotloop.core.code.nest.FileNests;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.core.code.nest.Obstacle;
import dev.hotloop.tiling.model.Prediction;
import dev.hotloop.tiling.patch.FileEdit;
import dev.hotloop.tiling.plan.Plan;
import dev.hotloop.tiling.plan.PlanWords;
import dev.hotloop.tiling.poly.Survey;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A group of loops, or a refused one, and what the search has found out about it so far. */
final class Site {
  private final String path;
  private final FileNests file;
  private final Nest.Span span;
  private final String function;
  private final @Nullable Nest nest;
  private final boolean wrappable;
  private @Nullable Survey survey;
  private @Nullable Study study;
  private @Nullable Double share;
  private @Nullable Long calls;
  private @Nullable Plan chosen;
  private TileResult.Status status = TileResult.Status.UNCHANGED;
  private String reason = "The budget ended before it was tried.";
  private boolean arraysChecked;

  Site(String path, FileNests file, Nest nest) {
    this(path, file, nest.span(), nest.function(), nest, true);
  }

  Site(String path, FileNests file, FileNests.Refusal refusal) {
    this(path, file, refusal.span(), refusal.function(), null, refusal.wrappable());
    refuse(refusal.obstacle());
  }

  private Site(
      String path,
      FileNests file,
      Nest.Span span,
      String function,
      @Nullable Nest nest,
      boolean wrappable) {
    this.path = path;
    this.file = file;
    this.span = span;
    this.function = function;
    this.nest = nest;
    this.wrappable = wrappable;
  }

  String path() {
    return path;
  }

  FileNests file() {
    return file;
  }

  Nest.Span span() {
    return span;
  }

  String place() {
    return path + ":" + span.line();
  }

  boolean isWrappable() {
    return wrappable;
  }

  boolean isNest() {
    return nest != null;
  }

  /** Whether it is a nest that may still be transformed. */
  boolean isOpen() {
    return survey != null && status != TileResult.Status.REFUSED;
  }

  Nest nest() {
    return Objects.requireNonNull(nest);
  }

  Survey survey() {
    return Objects.requireNonNull(survey);
  }

  void surveyed(Survey found) {
    survey = found;
  }

  Optional<Study> study() {
    return Optional.ofNullable(study);
  }

  void studied(Study made) {
    study = made;
  }

  double share() {
    return Objects.requireNonNullElse(share, 0.0);
  }

  void timed(double part, long count) {
    calls = count;
    share = Math.min(1, part);
  }

  void refuse(Obstacle obstacle) {
    status = TileResult.Status.REFUSED;
    reason = obstacle.describe();
  }

  void leave(String why) {
    status = TileResult.Status.UNCHANGED;
    reason = why;
    chosen = null;
    arraysChecked = false;
  }

  void transform(Plan plan, boolean checked) {
    status = TileResult.Status.TRANSFORMED;
    reason = PlanWords.forPeople(nest(), plan);
    chosen = plan;
    arraysChecked = checked;
  }

  Optional<Plan> chosen() {
    return Optional.ofNullable(chosen);
  }

  List<TileResult.Row> rows() {
    var sizes = new LinkedHashMap<String, Long>();
    Prediction before = null;
    Prediction after = null;
    if (study != null) {
      for (int at = 0; at < nest().sizes().size(); at++) {
        if (!nest().sizes().get(at).text().contains("sizeof")) {
          sizes.put(
              FileEdit.decoded(nest().sizes().get(at).text()), study.geometry().sizes().get(at));
        }
      }
      before = study.predict(study.asWritten());
      after = chosen == null ? null : study.predict(chosen);
    }
    var rows = new ArrayList<TileResult.Row>();
    for (Nest.Span part : nest == null ? List.of(span) : nest.parts()) {
      rows.add(
          new TileResult.Row(
              path,
              part.line(),
              part.endLine(),
              FileEdit.decoded(function),
              span.line(),
              status,
              reason,
              share,
              calls,
              arraysChecked,
              sizes,
              before,
              after));
    }
    return rows;
  }
}
