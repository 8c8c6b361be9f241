package dev.hotloop.core.code.remarks;

import dev.hotloop.core.code.SourceLocation;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Why the vectoriser gave up on a loop, and what to do about it. Root causes come first. */
enum Obstacle {
  DISABLED(
      "explicitly disabled",
      "Vectorisation is switched off for it",
      "Remove the pragma that disables it."),
  MATH_CALL(
      "-fno-math-errno",
      "A maths function may set errno",
      "If the program does not read errno after it, add -fno-math-errno. Functions such as sin and exp also need a vector library (-fveclib), which may round differently."),
  CALL(
      "call instruction cannot be vectorized",
      "It calls a function that was not inlined",
      "Define the function where the compiler can inline it, or move the call out of the loop."),
  SWITCH(
      "contains a switch",
      "It holds a switch",
      "Move the switch out of the loop, or replace it with a table or conditional expressions."),
  UNKNOWN_TRIPS(
      "could not determine number of loop iterations|early exit|uncountable|potentially faulting",
      "Its number of iterations is not known when it starts",
      "Use a counter and a bound held in local variables, and no break or return that depends on the data."),
  FLOATING_POINT_ORDER(
      "reorder floating-point",
      "It would have to reorder floating-point operations, which changes the result",
      "If other rounding is acceptable, keep several partial sums, or put `#pragma clang fp reassociate(on)` at the start of the block; then set a tolerance under [check]."),
  DEPENDENCE(
      "unsafe dependent memory",
      "An iteration may use memory that another one writes",
      "Write to a separate array, move the dependent statement to a loop of its own, or interchange the loops."),
  UNKNOWN_BOUNDS(
      "cannot identify array bounds",
      "The range of an access is unknown, so overlap cannot be ruled out",
      "Use subscripts that are linear in a signed or size_t counter, and declare pointers that never overlap `restrict`."),
  OVERLAP(
      "reorder memory operations|cannot check memory dependencies|runtime pointer checks",
      "Its pointers may overlap, and checking that at run time is too costly",
      "Declare pointers that never overlap `restrict`."),
  INVARIANT_STORE(
      "write to a loop invariant address",
      "Every iteration stores to the same address",
      "Accumulate in a local variable, and store it after the loop."),
  CONTROL_FLOW(
      "control flow",
      "Its branches cannot be turned into selects",
      "Compute both sides and choose with a conditional expression, or split the loop."),
  ODD_TYPE(
      "instruction return type cannot be vectorized",
      "It holds an operation on a type that has no vector form",
      "Work on scalars, and keep structures, vector types and exception handlers out of the loop."),
  CARRIED_VALUE(
      "could not be identified as reduction|value cannot be used outside",
      "It carries a value between iterations that is neither a counter nor a simple reduction",
      "Compute the value from the counter, or in a loop of its own."),
  NOT_WORTH_IT(
      "vectorization is not beneficial",
      "LLVM estimates that vector code would be no faster",
      "Make the accesses contiguous, or enable wider instructions (-march=native). To try it anyway, use `#pragma clang loop vectorize(enable)`, which also lets it reorder floating-point sums."),
  /** Any other reason, in LLVM's own words. */
  OTHER("", "", "");

  private final Pattern message;
  private final String reason;
  private final String remedy;

  Obstacle(String message, String reason, String remedy) {
    this.message = Pattern.compile(message);
    this.reason = reason;
    this.remedy = remedy;
  }

  static Obstacle of(Remark remark) {
    return Stream.of(values())
        .filter(obstacle -> obstacle.message.matcher(remark.message()).find())
        .findFirst()
        .orElse(OTHER);
  }

  /** One sentence, which names the place of the obstacle if that is not the loop's own line. */
  String reason(Remark remark, Remark loop) {
    String text =
        this == OTHER
            ? Remark.clause(remark.message().replace("loop not vectorized: ", ""))
            : reason;
    if (remark.line() == 0 || (remark.line() == loop.line() && remark.file().equals(loop.file()))) {
      return text + ".";
    }
    String place =
        remark.file().equals(loop.file())
            ? "line " + remark.line()
            : new SourceLocation(remark.file(), remark.line(), 0).shortName();
    return text + " (" + place + ").";
  }

  String remedy() {
    return remedy;
  }
}
