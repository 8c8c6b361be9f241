package dev.hotloop.tuning.compare;

import static dev.hotloop.tuning.Programs.loop;
import static dev.hotloop.tuning.Programs.profile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.measure.Interval;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.core.text.LineMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LoopMatcherTest {
  private static final String FILE = "/p/m.c";

  /** Each row as "samples in A/samples in B". */
  private static List<String> pairs(Profile a, Profile b, String before, String after) {
    var lines = new LineMap(before.lines().toList(), after.lines().toList());
    return LoopMatcher.match(a, b, before.equals(after) ? Map.of() : Map.of(FILE, lines)).stream()
        .map(row -> samples(row.a()) + "/" + samples(row.b()))
        .toList();
  }

  private static String samples(LoopRow.Figures figures) {
    return figures == null ? "" : "" + figures.samples();
  }

  @Test
  void givesTimeAndCpiOnBothSides() {
    LoopRow row =
        LoopMatcher.match(profile(loop(FILE, 3, 1, 200)), profile(loop(FILE, 3, 1, 20)), Map.of())
            .getFirst();

    assertThat(
            List.of(
                Wording.time(row.a()),
                Wording.time(row.b()),
                Wording.speedup(row),
                Wording.cpi(row.a())))
        .containsExactly("200 ms", "~20.0 ms", "~10.0×", "2.00");
  }

  @Test
  void driftBetweenTheTwoProfilesIsNoSpeedUp() {
    var slowMoment = new LoopRow.Figures(3, 5, 600, 0.6, 0.5, null, null);
    var quickMoment = new LoopRow.Figures(3, 5, 400, 0.4, 0.5, null, null);
    var row = new LoopRow("f", FILE, slowMoment, quickMoment);

    LoopRow same = row.timedAs(1, 1.02, new Interval(0.95, 1.01));
    LoopRow halved = row.timedAs(1, 0.5, new Interval(1.9, 2.1));

    assertThat(Wording.speedup(row)).isEqualTo("~1.50×");
    assertThat(Wording.speedup(same)).isEqualTo("≈");
    assertThat(Wording.speedup(halved)).isEqualTo("2.00×");
    assertThat(halved.interval().low()).isBetween(1.30, 1.32);
    assertThat(halved.interval().high()).isBetween(2.29, 2.30);
  }

  @Test
  void driftThatFellOnOtherLoopsIsNoSlowDown() {
    var amongSlowedLoops = new LoopRow.Figures(3, 5, 600, 0.157, 0.40, null, null);
    var undisturbed = new LoopRow.Figures(3, 5, 600, 0.151, 0.73, null, null);

    LoopRow row =
        new LoopRow("f", FILE, amongSlowedLoops, undisturbed)
            .timedAs(0.248, 0.208, new Interval(1.12, 1.26));

    assertThat(Wording.speedup(row)).isEqualTo("≈");
  }

  @Test
  void aLoopWithoutSamplesHasNoTime() {
    List<LoopRow> rows =
        LoopMatcher.match(
            profile(loop(FILE, 3, 1, 50), loop(FILE, 9, 1, 0)),
            profile(loop(FILE, 3, 1, 0)),
            Map.of());

    assertThat(rows).hasSize(1);
    assertThat(rows.getFirst().b().seconds()).isNull();
    assertThat(rows.getFirst().speedup()).isNull();
  }

  @Test
  void twoLoopsOnOneLineStayApart() {
    assertThat(
            pairs(
                profile(loop(FILE, 1, 1, 90), loop(FILE, 1, 20, 80)),
                profile(loop(FILE, 1, 20, 8)),
                "",
                ""))
        .containsExactly("90/", "80/8");
  }

  @Test
  void aLoopThatMovesOntoAnothersLineIsNotTakenForIt() {
    String before = "for (i)\n  a();\nfor (j)\n  b();";
    assertThat(
            pairs(
                profile(loop(FILE, 1, 1, 90), loop(FILE, 3, 1, 80)),
                profile(loop(FILE, 3, 3, 9), loop(FILE, 5, 3, 8)),
                before,
                "x();\nif (y) {\n" + before.indent(2) + "}"))
        .containsExactly("90/9", "80/8");
  }

  @Test
  void interchangedLoopsFollowTheirText() {
    assertThat(
            pairs(
                profile(loop(FILE, 1, 1, 90), loop(FILE, 2, 3, 80)),
                profile(loop(FILE, 1, 1, 8), loop(FILE, 2, 3, 9)),
                "for (j)\n  for (k)\n    a();",
                "for (k)\n  for (j)\n    a();"))
        .containsExactly("90/9", "80/8");
  }

  @Test
  void aRewrittenHeaderKeepsItsLoopAndANewLoopStandsAlone() {
    assertThat(
            pairs(
                profile(loop(FILE, 2, 1, 90)),
                profile(loop(FILE, 1, 1, 5), loop(FILE, 3, 1, 9)),
                "x();\nfor (i++)\n  a();",
                "for (t) p();\nx();\nfor (i += 2)\n  a();"))
        .containsExactly("90/9", "/5");
  }
}
