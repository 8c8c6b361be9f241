package dev.hotloop.tuning.space;

import dev.hotloop.core.build.Optimization;
import dev.hotloop.tuning.passes.Pass;
import dev.hotloop.tuning.space.Change.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns changes into a candidate and back. What it writes obeys the bans. */
final class Composer {
  static final String O3 = "default<O3>";
  static final String POLLY = "polly";
  private static final String POLLY_ON = "-polly";
  private static final String POLLY_EARLY = "-polly-position=early";
  private static final int MAX_EDITS = 40;

  /**
   * A written-out list loses O3's limits for inlining and full unrolling, which opt does not print.
   */
  private static final List<String> O3_LIMITS =
      List.of(
          "-inlinedefault-threshold=250",
          "-locally-hot-callsite-threshold=525",
          "-unroll-threshold-default=300");

  private final Installed installed;
  private final Outline outline;
  private final Set<String> banned;
  private final boolean bansOwnPass;

  Composer(Installed installed, Set<String> banned) {
    this.installed = installed;
    this.banned = banned;
    outline = installed.outline();
    bansOwnPass = installed.o3Passes().stream().anyMatch(banned::contains);
  }

  boolean hasPolly() {
    return installed.options().contains(POLLY)
        && !banned.contains(POLLY)
        && !banned.contains(Outline.POLLY_PASS);
  }

  boolean allows(Optimization candidate) {
    Set<String> passes = runs(candidate);
    return (hasPolly() || !passes.contains(Outline.POLLY_PASS))
        && passes.stream().noneMatch(banned::contains)
        && Stream.concat(candidate.optOptions().stream(), candidate.codegenOptions().stream())
            .noneMatch(option -> banned.contains(Change.optionName(option)));
  }

  boolean allows(Change change) {
    return switch (change.kind()) {
      case POLLY -> hasPolly() && allowsAll(pollyOptions(change));
      case OTHER_LIST, ADDED_PASS -> banned.isEmpty() || allows(Optimization.of(change.value()));
      case REMOVED_PASS, PASS_PARAMETERS -> true;
      case OPT_OPTION, CODEGEN_OPTION ->
          allowsAll(List.of(change.value())) && allowsAll(installed.companions(change));
    };
  }

  /** The names of the passes that a candidate runs. Any level counts as O3. */
  Set<String> runs(Optimization candidate) {
    var names = new HashSet<String>();
    if (candidate.isPipeline()) {
      Pass.parse(candidate.passes()).stream()
          .flatMap(Pass::leaves)
          .forEach(pass -> names.add(pass.name()));
    }
    if (names.stream().anyMatch(Outline::isPolly)) {
      names.add(Outline.POLLY_PASS);
    }
    if (names.remove("default") || !candidate.isPipeline()) {
      names.addAll(installed.o3Passes());
      if (asksForPolly(candidate.optOptions())) {
        names.addAll(installed.pollyPasses());
      }
    }
    return names;
  }

  Optimization apply(List<Change> asked) {
    List<Change> changes = asked.stream().filter(this::allows).toList();
    Change polly = first(changes, Kind.POLLY);
    Change other = first(changes, Kind.OTHER_LIST);
    List<Change> edits = changes.stream().filter(Change::editsPasses).toList();
    String passes = other == null ? passes(polly, edits) : other.value();
    boolean writtenOut = other == null && !passes.equals(O3);

    List<String> switches =
        polly != null && !writtenOut && holdsLevel(passes) ? pollyOptions(polly) : List.of();
    Set<String> runs = runs(new Optimization(passes, switches, List.of()));
    Set<String> given = changes.stream().map(Change::value).collect(Collectors.toSet());
    List<Change> options =
        changes.stream()
            .filter(change -> change.isOption() && installed.acts(change, runs, given))
            .toList();
    var opt = new ArrayList<>(defaults(options, writtenOut));
    opt.addAll(switches);
    return new Optimization(
        passes,
        settle(opt, options, Kind.OPT_OPTION),
        settle(List.of(), options, Kind.CODEGEN_OPTION));
  }

  List<Change> changes(Optimization candidate) {
    var changes = new ArrayList<Change>();
    String passes = candidate.passes();
    List<Change> edits = Set.of("", "O3", O3).contains(passes) ? List.of() : edits(passes);
    boolean writtenOut =
        !Set.of("", "O3", O3).contains(passes) && first(edits, Kind.OTHER_LIST) == null;
    if (!writtenOut && holdsLevel(passes) && asksForPolly(candidate.optOptions())) {
      boolean early = candidate.optOptions().stream().anyMatch(o -> o.endsWith(POLLY_EARLY));
      changes.add(early ? Change.POLLY_EARLY : Change.POLLY_LATE);
    }
    changes.addAll(edits);

    List<Change> options =
        Stream.concat(
                candidate.optOptions().stream().map(o -> Change.option(Kind.OPT_OPTION, o)),
                candidate.codegenOptions().stream().map(o -> Change.option(Kind.CODEGEN_OPTION, o)))
            .filter(option -> !Set.of(POLLY, "polly-position").contains(option.subject()))
            .toList();
    var implied = new HashSet<>(defaults(options, writtenOut));
    options.forEach(option -> implied.addAll(installed.companions(option)));
    options.stream().filter(option -> !implied.contains(option.value())).forEach(changes::add);
    return List.copyOf(changes);
  }

  /** O3 by its name wherever that says the same, since the name is short and exact. */
  private String passes(@Nullable Change polly, List<Change> edits) {
    boolean bansStage =
        polly != null && installed.pollyPasses().stream().anyMatch(banned::contains);
    if (edits.isEmpty() && !bansOwnPass && !bansStage) {
      return O3;
    }
    String written = outline.write(polly, edits, name -> !banned.contains(name));
    if (written.isEmpty()) {
      return "verify";
    }
    return written.equals(outline.write(polly, List.of(), _ -> true)) ? O3 : written;
  }

  /** Polly's position if it has a stage, then the edits; or the whole list as one change. */
  private List<Change> edits(String pipeline) {
    List<Pass> passes = Pass.parse(pipeline);
    long size = passes.stream().flatMap(Pass::leaves).count();
    // The lower bound leaves room for bans, and the upper one keeps the alignment quick.
    if (size < outline.passes().size() / 3 || size > 4L * outline.passes().size()) {
      return List.of(Change.otherList(pipeline));
    }
    Change polly = position(passes);
    List<Change> edits = new Alignment(outline.top(), passes, polly).edits(outline);
    long chosen =
        edits.stream()
            .filter(edit ->
                banned.stream().noneMatch(name -> edit.text().startsWith("without " + name)))
            .count();
    return chosen > MAX_EDITS
        ? List.of(Change.otherList(pipeline))
        : Stream.concat(Stream.ofNullable(polly), edits.stream()).toList();
  }

  private @Nullable Change position(List<Pass> passes) {
    for (Pass pass : passes) {
      if (pass.leaves().anyMatch(leaf -> Outline.isPolly(leaf.name()))) {
        Change position = pass.text().equals("function") ? Change.POLLY_EARLY : Change.POLLY_LATE;
        return outline.hasStage(position) ? position : null;
      }
    }
    return null;
  }

  /** Options that go without saying. Plain Polly, with or without strips, gets none. */
  private List<String> defaults(List<Change> options, boolean writtenOut) {
    boolean tunesPolly =
        options.stream()
            .anyMatch(option ->
                option.value().startsWith("-polly-")
                    && !Set.of(PollyTable.STRIPMINE, PollyTable.QUICK).contains(option.value()));
    return Stream.concat(
            writtenOut ? O3_LIMITS.stream() : Stream.empty(),
            tunesPolly ? Stream.of(PollyTable.QUICK) : Stream.empty())
        .filter(option -> installed.has(option) && allowsAll(List.of(option)))
        .toList();
  }

  /**
   * In a fixed order, so that equal changes give equal candidates. Companions have the last word.
   */
  private List<String> settle(List<String> defaults, List<Change> options, Kind kind) {
    List<Change> own = options.stream().filter(option -> option.kind() == kind).toList();
    var byName = new TreeMap<String, String>();
    Stream.of(
            defaults.stream(),
            own.stream().map(Change::value),
            own.stream().flatMap(option -> installed.companions(option).stream()))
        .flatMap(part -> part)
        .forEach(option -> {
          String name = Change.optionName(option);
          // The one option that adds to its earlier occurrences.
          byName.put(name.equals("polly-isl-arg") ? name + option : name, option);
        });
    return List.copyOf(byName.values());
  }

  private boolean allowsAll(List<String> options) {
    return options.stream().noneMatch(option -> banned.contains(Change.optionName(option)));
  }

  private static List<String> pollyOptions(Change position) {
    return position.equals(Change.POLLY_EARLY) ? List.of(POLLY_ON, POLLY_EARLY) : List.of(POLLY_ON);
  }

  private static boolean asksForPolly(List<String> options) {
    return options.reversed().stream()
        .filter(option -> Change.optionName(option).equals(POLLY))
        .findFirst()
        .filter(option -> !option.matches("(?i).*=(0|false)"))
        .isPresent();
  }

  /** {@code -polly} acts only where LLVM builds the pipeline from a level. */
  private static boolean holdsLevel(String passes) {
    return !Optimization.of(passes).isPipeline() || passes.contains("default<");
  }

  private static @Nullable Change first(List<Change> changes, Kind kind) {
    return changes.stream().filter(change -> change.kind() == kind).findFirst().orElse(null);
  }
}
