package dev.hotloop.tuning.space;

import dev.hotloop.tuning.space.Change.Kind;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One thing that the search varies.
 *
 * @param name the option or pass
 * @param percent how often a random candidate sets it
 * @param settings its alternatives to O3's choice; neighbours are alike
 * @param needs the pass without which it does nothing; may be empty
 * @param acts given all options, false where they leave it nothing to do
 * @param companions options that are given whenever it is set
 * @param wellTried false where LLVM leaves it off because it is not trusted yet
 */
record Knob(
    String name,
    double percent,
    List<Change> settings,
    String needs,
    Predicate<Set<String>> acts,
    List<String> companions,
    boolean wellTried) {

  static Knob of(String name, double percent, List<Change> settings) {
    return new Knob(name, percent, settings, "", _ -> true, List.of(), true);
  }

  /** An option of opt, with blanks between its values. A value listed twice is twice as likely. */
  static Knob opt(String name, double percent, String values) {
    return option(Kind.OPT_OPTION, name, percent, values);
  }

  static Knob codegen(String name, double percent, String values) {
    return option(Kind.CODEGEN_OPTION, name, percent, values);
  }

  private static Knob option(Kind kind, String name, double percent, String values) {
    return of(
        name,
        percent,
        Stream.of(values.split(" "))
            .map(value -> Change.option(kind, "-" + name + "=" + value))
            .toList());
  }

  Knob needing(String pass) {
    return new Knob(name, percent, settings, pass, acts, companions, wellTried);
  }

  Knob with(String... options) {
    return new Knob(name, percent, settings, needs, acts, List.of(options), wellTried);
  }

  Knob onlyWith(String option) {
    return when(options -> options.contains(option));
  }

  Knob idleWith(String option) {
    return when(options -> !options.contains(option));
  }

  private Knob when(Predicate<Set<String>> test) {
    return new Knob(name, percent, settings, needs, acts.and(test), companions, wellTried);
  }

  Knob experimental() {
    return new Knob(name, percent, settings, needs, acts, companions, false);
  }

  Kind kind() {
    return settings.getFirst().kind();
  }

  boolean isOption() {
    return settings.getFirst().isOption();
  }
}
