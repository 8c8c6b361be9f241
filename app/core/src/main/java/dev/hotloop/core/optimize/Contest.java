package dev.hotloop.core.optimize;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.measure.Verdict;
import dev.hotloop.core.text.Formats;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps the fastest of the variants that are entered. Only a confirmed gain unseats the leader. */
final class Contest {

  /**
   * A variant, and the remedies that it is made of.
   *
   * @param base the entry that it builds on; null for the user's sources
   */
  record Entry(String name, Variant variant, List<String> changes, @Nullable Entry base) {}

  /** The verdict is against the user's build. */
  record Winner(Entry entry, Comparison verdict) {}

  private final Arbiter arbiter;
  private final Consumer<String> notes;
  private final Map<Entry, Comparison> againstBaseline = new HashMap<>();

  /** Each has beaten the one before it. */
  private final Deque<Entry> leaders = new ArrayDeque<>();

  private final Set<Entry> faulty = new HashSet<>();

  Contest(Arbiter arbiter, Consumer<String> notes) {
    this.arbiter = arbiter;
    this.notes = notes;
  }

  /** The best of those that change only the source. */
  Optional<Entry> bestPatch() {
    return leaders.reversed().stream()
        .filter(entry -> entry.variant().recipe().equals(Recipe.BASELINE))
        .findFirst();
  }

  /**
   * As in "Tiling leads (3.10×)". The figure is given once it is measured against the user's build.
   */
  Optional<String> standing() {
    return Optional.ofNullable(leaders.peekLast())
        .map(leader ->
            leader.name()
                + " leads"
                + Optional.ofNullable(againstBaseline.get(leader))
                    .map(Comparison::speedup)
                    .map(speedup -> " (" + Formats.times(speedup) + ")")
                    .orElse(""));
  }

  /** Says how it did. */
  String enter(Entry entry) {
    if (faulty.contains(entry.base())) {
      return "Rejected with the patch that it builds on.";
    }
    Entry leader = leaders.peekLast();
    String rival = leader == null ? "your build" : leader.name().toLowerCase(Locale.ROOT);
    Comparison comparison =
        arbiter.between(leader == null ? Variant.BASELINE : leader.variant(), entry.variant());
    Comparison.WrongOutput wrong = comparison.wrong();
    if (wrong != null && leader != null && wrong.side() == Comparison.Side.A) {
      disqualify(leader, wrong);
      return enter(entry);
    }
    if (wrong != null) {
      return "Rejected for other output: " + describe(wrong);
    }
    String figure =
        requireNonNull(comparison.interval()).describe(requireNonNull(comparison.speedup()));
    if (comparison.verdict() != Verdict.FASTER) {
      return "No faster than " + rival + ": " + figure;
    }
    if (leader == null) {
      againstBaseline.put(entry, comparison);
    }
    leaders.add(entry);
    return "Faster than " + rival + ": " + figure;
  }

  /** The last leader that beats the user's build, in runs that took no part in choosing it. */
  Optional<Winner> winner() {
    for (Entry leader = leaders.pollLast(); leader != null; leader = leaders.pollLast()) {
      Comparison verdict = verdict(leader);
      Comparison.WrongOutput wrong = verdict.wrong();
      Entry base = leader.base();
      if (wrong != null) {
        disqualify(leader, wrong);
      } else if (base != null && verdict(base).wrong() != null) {
        disqualify(base, requireNonNull(verdict(base).wrong()));
      } else if (verdict.verdict() == Verdict.FASTER) {
        return Optional.of(new Winner(leader, verdict));
      } else {
        notes.accept(leader.name() + " led, but did not beat your build in fresh runs.");
      }
    }
    return Optional.empty();
  }

  List<OptimizeResult.Step> steps(Entry entry, double speedup) {
    Entry base = entry.base();
    if (base == null) {
      return List.of(new OptimizeResult.Step(entry.name(), speedup, 1, entry.changes()));
    }
    double first = Math.clamp(Objects.requireNonNullElse(verdict(base).speedup(), 1.0), 1, speedup);
    double share = Math.log(first) / Math.log(speedup);
    return List.of(
        new OptimizeResult.Step(base.name(), first, share, base.changes()),
        new OptimizeResult.Step(entry.name(), speedup / first, 1 - share, entry.changes()));
  }

  private Comparison verdict(Entry entry) {
    return againstBaseline.computeIfAbsent(
        entry, _ -> arbiter.between(Variant.BASELINE, entry.variant()));
  }

  private void disqualify(Entry entry, Comparison.WrongOutput wrong) {
    faulty.add(entry);
    leaders.removeIf(each -> each.equals(entry) || entry.equals(each.base()));
    notes.accept(
        entry.name()
            + " led, and was rejected for other output in a later run: "
            + describe(wrong));
  }

  private static String describe(Comparison.WrongOutput wrong) {
    return wrong.difference().describe().replaceAll("\\s*\n\\s*", "; ");
  }
}
