package dev.hotloop.tiling.search;

import dev.hotloop.tiling.model.Tolerances;
import dev.hotloop.tiling.plan.Plan;

/** A plan for a nest, with the text that it gives and the fastest of its runs. */
final class Candidate {
  /** A plan that the search wants timed, with the tolerances that led to it. */
  record Idea(Plan plan, Tolerances tolerances) {}

  private final Idea idea;
  private final String stage;
  private final String text;
  private double seconds = Double.POSITIVE_INFINITY;
  private String failure = "";

  Candidate(Idea idea, String stage, String text) {
    this.idea = idea;
    this.stage = stage;
    this.text = text;
  }

  Idea idea() {
    return idea;
  }

  Plan plan() {
    return idea.plan();
  }

  String stage() {
    return stage;
  }

  String text() {
    return text;
  }

  /** Infinite until it has run, and once it has failed. */
  double seconds() {
    return failure.isEmpty() ? seconds : Double.POSITIVE_INFINITY;
  }

  String failure() {
    return failure;
  }

  /** Other work on the machine only ever adds time. */
  void ran(double taken) {
    seconds = Math.min(seconds, taken);
  }

  void failed(String why) {
    failure = why;
  }
}
