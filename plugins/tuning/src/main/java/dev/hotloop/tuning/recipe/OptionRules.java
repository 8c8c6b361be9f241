package dev.hotloop.tuning.recipe;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which of LLVM's options a recipe may hold. */
public final class OptionRules {
  /** They choose files or load code, which is the builder's business. */
  private static final Set<String> RESERVED =
      Set.of("o", "p", "passes", "load", "load-pass-plugin", "disable-output");

  private static final Set<String> RELAXING_SWITCHES =
      Set.of(
          "enable-approx-func-fp-math",
          "enable-no-infs-fp-math",
          "enable-no-nans-fp-math",
          "enable-no-signed-zeros-fp-math",
          "enable-unsafe-fp-math",
          "ffast-math",
          "matrix-allow-contract");

  /** Options that change floating-point results at any value but the one given here. */
  private static final Map<String, String> EXACT_VALUES =
      Map.of(
          "denormal-fp-math", "ieee",
          "denormal-fp-math-f32", "ieee",
          "fp-contract", "on",
          "limit-float-precision", "0",
          "vector-library", "none");

  private static final Pattern OPTION = Pattern.compile("--?(\\w[\\w.-]*)(?:=(\\P{Cntrl}*))?");

  /** Why an option is refused, and the edit that would mend it. */
  public record Refusal(String reason, String nextStep) {}

  private OptionRules() {}

  /**
   * Judges one option.
   *
   * @param all the options that it is given with
   * @param tolerant whether the project's output check permits other floating-point results
   */
  public static Optional<Refusal> judge(String option, List<String> all, boolean tolerant) {
    Matcher parts = OPTION.matcher(option);
    if (!parts.matches()) {
      return refuse(
          "\"" + option + "\" is not an LLVM option.",
          "Write each option as one string, as in \"-inline-threshold=500\".");
    }
    String name = parts.group(1);
    String value = Objects.requireNonNullElse(parts.group(2), "");
    if (RESERVED.contains(name) || name.matches("h|help.*|version")) {
      return refuse("-" + name + " cannot be set by a recipe.", "Remove it.");
    }
    if (tolerant) {
      return Optional.empty();
    }
    String orTolerate = ", or set `tolerance` under [check] in hotloop.toml.";
    if (name.equals("force-vector-width") && !value.matches("[01]") && !keepsOrder(all)) {
      return refuse(
          option + " lets the vectoriser reorder floating-point sums.",
          "Add \"-hints-allow-reordering=false\" to the same options" + orTolerate);
    }
    boolean changesResults =
        (RELAXING_SWITCHES.contains(name) && !isFalse(value))
            || !EXACT_VALUES.getOrDefault(name, value).equals(value)
            || (name.equals("mattr") && value.contains("fma"));
    return changesResults
        ? refuse(option + " changes floating-point results.", "Remove it" + orTolerate)
        : Optional.empty();
  }

  /** The last occurrence of an option is the one that counts. */
  private static boolean keepsOrder(List<String> all) {
    return all.reversed().stream()
        .map(OPTION::matcher)
        .filter(parts -> parts.matches() && parts.group(1).equals("hints-allow-reordering"))
        .findFirst()
        .map(parts -> isFalse(Objects.requireNonNullElse(parts.group(2), "")))
        .orElse(false);
  }

  private static boolean isFalse(String value) {
    return value.equals("0") || value.equalsIgnoreCase("false");
  }

  private static Optional<Refusal> refuse(String reason, String nextStep) {
    return Optional.of(new Refusal(reason, nextStep));
  }
}
