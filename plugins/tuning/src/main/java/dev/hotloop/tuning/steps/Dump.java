package dev.hotloop.tuning.steps;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What opt printed before or after one pass.
 *
 * @param pass the name of its class in LLVM
 * @param unit what it ran on, in opt's words
 * @param text null where only a loop was printed
 * @param fingerprint of all that was printed
 */
record Dump(
    boolean after, String pass, String unit, @Nullable FunctionText text, long fingerprint) {
  private static final Pattern LOOP = Pattern.compile("(loop \\S+) in function .*");

  boolean onLoop() {
    return LOOP.matcher(unit).matches();
  }

  String scope() {
    Matcher loop = LOOP.matcher(unit);
    return loop.matches() ? loop.group(1) : unit.equals("[module]") ? "module" : "";
  }
}
