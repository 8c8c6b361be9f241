package dev.hotloop.tuning.steps;

/**
 * One run of one pass, and what it did to a function.
 *
 * @param number from 1
 * @param pass as a list names it; several, where opt does not print the function between them
 * @param scope what it ran on if that was not the function alone, as in "loop %for.body"
 * @param changed whether more than names and metadata differ
 */
public record Step(
    int number,
    String pass,
    String scope,
    FunctionText before,
    FunctionText after,
    boolean changed) {

  /** Whether the function ends here. */
  public boolean removes() {
    return after.lines().isEmpty();
  }

  /** The change in the number of instructions, as in "+12"; empty if the pass changed nothing. */
  public String growth() {
    int growth = after.instructions() - before.instructions();
    return !changed ? "" : growth == 0 ? "±0" : (growth > 0 ? "+" : "−") + Math.abs(growth);
  }
}
