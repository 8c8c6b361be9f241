package dev.hotloop.tuning.space;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.tuning.passes.Pass;
import dev.hotloop.tuning.passes.PassLists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SearchSpaceTest {
  static final SearchSpace SPACE = SearchSpace.read(TestProjects.TOOLCHAIN, Job.silent());
  private static final PassLists LISTS = new PassLists(TestProjects.TOOLCHAIN);

  /** Starters, random candidates and their descendants. */
  static List<Optimization> sample(SearchSpace space, long seed, int count) {
    var random = new Random(seed);
    var all = new ArrayList<>(space.starters());
    for (int i = 0; i < count; i++) {
      Optimization a = all.get(random.nextInt(all.size()));
      Optimization b = all.getLast();
      all.add(
          switch (i % 3) {
            case 0 -> space.random(random);
            case 1 -> space.cross(a, b, random);
            default -> space.mutate(b, random);
          });
    }
    return all;
  }

  private static List<String> texts(Optimization candidate) {
    return SPACE.changes(candidate).stream().map(Change::text).toList();
  }

  private static String o3() {
    return Pass.print(Pass.parse(String.join("\n", LISTS.expand("O3", Job.silent()))));
  }

  @Test
  void changesRebuildTheCandidate() {
    for (SearchSpace space :
        List.of(
            SPACE, SPACE.banning(Set.of("instcombine", "simplifycfg", "licm", "polly-delicm")))) {
      for (Optimization candidate : sample(space, 1, 600)) {
        List<Change> changes = space.changes(candidate);
        assertThat(space.apply(changes)).isEqualTo(candidate);
        assertThat(changes).noneMatch(change -> change.kind() == Change.Kind.OTHER_LIST);
      }
    }
  }

  @Test
  void aSeedFixesTheCandidatesAndTheyAreVaried() {
    List<Optimization> sample = sample(SPACE, 2, 300);

    assertThat(sample(SPACE, 2, 300)).isEqualTo(sample);
    assertThat(new HashSet<>(sample)).hasSizeGreaterThan(300);
    assertThat(sample.stream().flatMap(c -> SPACE.changes(c).stream()).map(Change::kind).distinct())
        .hasSize(Change.Kind.values().length - 1);
  }

  @Test
  void optAcceptsCandidatesAndTheirPartsAsTheyStand() {
    var random = new Random(3);
    Stream<Optimization> parts =
        sample(SPACE, 3, 200).stream()
            .flatMap(whole ->
                Stream.of(
                    whole,
                    SPACE.apply(
                        SPACE.changes(whole).stream().filter(_ -> random.nextBoolean()).toList())));

    assertThat(parts.map(Optimization::passes).distinct().limit(30))
        .hasSize(30)
        .allSatisfy(
            passes -> assertThat(LISTS.resolve(passes, Job.silent()).passes()).isEqualTo(passes));
  }

  @Test
  void bansHoldForDescendantsOfEarlierCandidatesToo() {
    SearchSpace space = SPACE.banning(Set.of("gvn", "-unroll-threshold", "force-vector-width"));
    var random = new Random(4);
    var all = new ArrayList<>(sample(space, 4, 150));
    all.add(space.origin());
    for (Optimization old : sample(SPACE, 4, 100)) {
      assertThat(space.allows(old) && old.passes().contains("default<")).isFalse();
      all.add(space.mutate(old, random));
      all.add(space.cross(old, Optimization.of("O2"), random));
    }

    for (Optimization candidate : all) {
      assertThat(space.allows(candidate)).isTrue();
      assertThat(candidate.toString()).doesNotContain("gvn", "default<");
      assertThat(candidate.optOptions())
          .map(Change::optionName)
          .doesNotContain("unroll-threshold", "force-vector-width");
    }
    assertThat(texts(space.origin())).containsExactly("without gvn");
  }

  @Test
  void everyNameCanBeBanned() {
    assertThat(SPACE.names()).contains("polly", "licm", "-unroll-threshold", "-polly-tile-sizes");
    SearchSpace bare = SPACE.banning(Set.copyOf(SPACE.names()));

    assertThat(bare.starters()).isEmpty();
    assertThat(bare.mutate(bare.random(new Random(5)), new Random(5))).isEqualTo(bare.origin());
    assertThat(LISTS.resolve(bare.origin().passes(), Job.silent()).repairs()).isEmpty();
  }

  @Test
  void pollysOptionsNeverComeWithoutPolly() {
    SearchSpace without = SPACE.withoutPolly();
    var random = new Random(6);
    assertThat(without.hasPolly()).isFalse();
    assertThat(sample(without, 6, 200).toString()).doesNotContain("polly");

    for (Optimization candidate : sample(SPACE, 6, 300)) {
      boolean staged = candidate.passes().contains("polly");
      boolean switchedOn = candidate.optOptions().contains("-polly");
      assertThat(switchedOn).isEqualTo(candidate.toString().contains("polly") && !staged);
      assertThat(!switchedOn || candidate.passes().equals("default<O3>")).isTrue();
      assertThat(without.allows(candidate)).isEqualTo(!staged && !switchedOn);
      assertThat(without.mutate(candidate, random).toString()).doesNotContain("polly");
    }
  }

  @Test
  void startsFromPlainPolly() {
    assertThat(SPACE.origin()).isEqualTo(Optimization.of("default<O3>"));
    assertThat(SPACE.starters())
        .contains(
            new Optimization("default<O3>", List.of("-polly"), List.of()),
            new Optimization(
                "default<O3>", List.of("-polly", "-polly-vectorizer=stripmine"), List.of()));
  }

  @Test
  void tellsHandWrittenListsAsChanges() {
    String edited =
        o3().replace("gvn<>", "gvn<no-pre>")
            .replace(",licm<allowspeculation>,simple", ",simple")
            .replace("loop-distribute", "sink,loop-distribute");

    assertThat(texts(Optimization.of(edited)))
        .containsExactly("without licm (2nd)", "gvn with no-pre", "sink before loop-distribute");
    assertThat(texts(Optimization.of(o3()))).isEmpty();
    assertThat(texts(Optimization.AS_CONFIGURED)).isEmpty();
    assertThat(texts(new Optimization("O2", List.of("-polly", "-unroll-count=2"), List.of())))
        .containsExactly("Polly before the vectoriser", "O2 in place of O3", "-unroll-count=2");
    for (String passes : List.of(edited, "Os", "function(sroa,gvn)", "default<O2>,default<O2>")) {
      assertThat(SPACE.apply(SPACE.changes(Optimization.of(passes))).passes()).isEqualTo(passes);
    }
  }

  @Test
  void aForcedWidthAlwaysKeepsSumsInOrder() {
    var careless =
        new Optimization(
            "O3", List.of("-force-vector-width=4", "-hints-allow-reordering=true"), List.of());

    assertThat(SPACE.apply(SPACE.changes(careless)).optOptions())
        .containsExactly("-force-vector-width=4", "-hints-allow-reordering=false");
  }

  @Test
  void onlyReviewedAndMatureStepsAreWellTried() {
    assertThat(SPACE.isWellTried(SPACE.origin())).isTrue();
    assertThat(SPACE.isWellTried(SPACE.starters().getFirst())).isTrue();
    assertThat(SPACE.isWellTried(Optimization.of("function(newgvn)"))).isFalse();
    assertThat(SPACE.isWellTried(new Optimization("O3", List.of("-enable-gvn-sink"), List.of())))
        .isFalse();
    for (Optimization candidate : sample(SPACE, 7, 200)) {
      boolean experimental =
          Stream.of("-and-jam", "dfa-jump", "load-hoisting", "nonaffine", "loopfusion")
              .anyMatch(candidate.toString()::contains);
      assertThat(SPACE.isWellTried(candidate)).isEqualTo(!experimental);
    }
  }
}
