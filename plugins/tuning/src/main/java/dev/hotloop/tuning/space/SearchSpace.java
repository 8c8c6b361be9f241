package dev.hotloop.tuning.space;

import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.toolchain.Toolchain;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The candidates that a search may try: sets of changes to the installed LLVM's O3, drawn from
 * reviewed tables. Immutable and thread-safe; only {@link #read} starts a process.
 */
public final class SearchSpace {
  private static final int ATTEMPTS = 20;

  private final Installed installed;
  private final Set<String> banned;
  private final Composer composer;
  private final Breeder breeder;

  private SearchSpace(Installed installed, Set<String> banned) {
    this.installed = installed;
    this.banned = banned;
    composer = new Composer(installed, banned);
    breeder =
        new Breeder(
            installed.knobs().stream()
                .filter(knob -> !banned.contains(knob.name()))
                .filter(knob -> composer.allows(knob.settings().getFirst()))
                .toList(),
            hasPolly());
  }

  /** Options and passes that this LLVM lacks are left out. */
  public static SearchSpace read(Toolchain toolchain, Job job) {
    return new SearchSpace(Installed.read(toolchain, job), Set.of());
  }

  public boolean hasPolly() {
    return composer.hasPolly();
  }

  public SearchSpace withoutPolly() {
    return banning(Set.of(Composer.POLLY));
  }

  /**
   * A space that also never runs or sets these passes and options; O3's own are taken out of it. An
   * option's dash is optional.
   */
  public SearchSpace banning(Set<String> names) {
    return new SearchSpace(
        installed,
        Stream.concat(banned.stream(), names.stream().map(Change::optionName))
            .collect(Collectors.toUnmodifiableSet()));
  }

  /** Whether it obeys the bans. Any level is taken to run O3's passes. */
  public boolean allows(Optimization candidate) {
    return composer.allows(candidate);
  }

  /** False if it uses a pass or option that is experimental in LLVM, or not in the tables. */
  public boolean isWellTried(Optimization candidate) {
    Set<String> passes = composer.runs(candidate);
    passes.removeAll(installed.o3Passes());
    passes.removeAll(installed.pollyPasses());
    Set<String> trusted =
        installed.knobs().stream()
            .filter(Knob::wellTried)
            .map(Knob::name)
            .collect(Collectors.toSet());
    return trusted.containsAll(passes)
        && changes(candidate).stream()
            .filter(Change::isOption)
            .allMatch(option -> trusted.contains(option.subject()));
  }

  /**
   * A candidate that was made elsewhere, as by another release or for another LLVM, with only those
   * of its changes that this space could make itself.
   */
  public Optimization adapt(Optimization foreign) {
    return apply(
        changes(foreign).stream()
            .filter(change ->
                change.kind() == Change.Kind.POLLY
                    || installed.knobs().stream()
                        .anyMatch(knob -> knob.settings().contains(change)))
            .toList());
  }

  /** What can be banned: "polly", the passes, then the options with their dash. */
  public List<String> names() {
    Stream<String> varied =
        installed.knobs().stream()
            .filter(knob -> hasPolly() || !knob.needs().equals(Outline.POLLY_PASS))
            .filter(knob -> !knob.name().equals("default"))
            .sorted(Comparator.comparing(Knob::isOption).thenComparing(Knob::name))
            .map(knob -> knob.isOption() ? "-" + knob.name() : knob.name())
            .distinct();
    return Stream.concat(hasPolly() ? Stream.of(Composer.POLLY) : Stream.empty(), varied).toList();
  }

  /** O3 through opt, less what is banned. */
  public Optimization origin() {
    return apply(List.of());
  }

  /** Varied starting points, plain Polly with and without strip-mining among them. */
  public List<Optimization> starters() {
    Optimization origin = origin();
    return Starters.all(installed, hasPolly()).stream()
        .map(this::apply)
        .filter(starter -> !starter.equals(origin))
        .distinct()
        .toList();
  }

  public Optimization random(RandomGenerator random) {
    return unlike(List.of(origin()), () -> breeder.random(random));
  }

  /** A few changes away from the parent. Of a list unlike O3's, only the options are varied. */
  public Optimization mutate(Optimization parent, RandomGenerator random) {
    List<Change> changes = changes(parent);
    return unlike(List.of(parent, apply(changes)), () -> breeder.mutate(changes, random));
  }

  /** A mix of two parents, or a mutation of one where they are too alike to mix. */
  public Optimization cross(Optimization a, Optimization b, RandomGenerator random) {
    List<Change> first = changes(a);
    List<Change> second = changes(b);
    Optimization child = apply(breeder.cross(first, second, random));
    return child.equals(a) || child.equals(b)
        ? unlike(List.of(a, b), () -> breeder.mutate(random.nextBoolean() ? first : second, random))
        : child;
  }

  /**
   * How a level or resolved pipeline differs from O3. Options that only accompany another change,
   * as the one that keeps sums in order does, are part of that change.
   */
  public List<Change> changes(Optimization candidate) {
    return composer.changes(candidate);
  }

  /** O3 with these changes, less those that are banned or that the others leave nothing to do. */
  public Optimization apply(List<Change> changes) {
    return composer.apply(changes);
  }

  /** Bans can leave nothing new to draw, so the last attempt stands. */
  private Optimization unlike(List<Optimization> known, Supplier<List<Change>> draw) {
    Optimization candidate = apply(draw.get());
    for (int i = 1; i < ATTEMPTS && known.contains(candidate); i++) {
      candidate = apply(draw.get());
    }
    return candidate;
  }
}
