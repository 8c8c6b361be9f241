package dev.hotloop.cpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hotloop.core.code.Anchor;
import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.code.Layer;
import dev.hotloop.core.code.Listing;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.profile.Cost;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.text.Json;
import dev.hotloop.cpi.annotate.ProfileIndex;
import dev.hotloop.cpi.report.ProfileJson;
import dev.hotloop.cpi.report.ProfileText;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** One profile of a loop nest with known trip counts, from the join to the store. */
class ProfileTest {
  private static final int MIX = 6;
  private static final int OUTER = 13;
  private static final int INNER = 15;

  @TempDir static Path folder;
  private static Project project;
  private static ProfiledCode result;
  private static Profile profile;

  @BeforeAll
  static void run() {
    project = Programs.fromResource(folder.resolve("my proj é"), "nest.c", "-O2");
    result = Programs.analyse(project);
    profile = result.profile();
  }

  @Test
  void tripCountsAreExact() {
    Profile.LoopCost outer = Programs.loopAt(profile, OUTER);
    Profile.LoopCost inner = Programs.loopAt(profile, INNER);
    assertThat(List.of(outer.iterations(), outer.invocations())).containsExactly(300L, 1L);
    assertThat(List.of(inner.iterations(), inner.invocations())).containsExactly(60_000_000L, 300L);
    assertThat(inner.trips()).isEqualTo(200_000);
    assertThat(inner.parentId()).isEqualTo(outer.id());
    assertThat(inner.depth()).isEqualTo(2);
    assertThat(outer.cost().instructions())
        .isEqualTo(outer.self().instructions() + inner.cost().instructions());
    assertThat(profile.notes())
        .noneMatch(note -> note.contains("unknown") || note.contains("differs"));
  }

  @Test
  void totalsAgree() {
    Cost main = Programs.function(profile, "main").cost();
    List<Profile.InstructionCost> own =
        profile.instructions().stream().filter(row -> row.function().equals("main")).toList();
    assertThat(own.stream().mapToLong(row -> row.cost().instructions()).sum())
        .isEqualTo(main.instructions());
    assertThat(own.stream().mapToDouble(row -> row.cost().cycles()).sum())
        .isCloseTo(main.cycles(), within(1.0));
    assertThat(profile.lines().stream().mapToLong(row -> row.cost().instructions()).sum())
        .isEqualTo(main.instructions());
    assertThat(profile.lines().stream().mapToLong(row -> row.cost().samples()).sum())
        .isEqualTo(main.samples());
    assertThat(profile.functions().stream().mapToDouble(row -> row.cost().share()).sum())
        .isCloseTo(1, within(1e-9));
    assertThat(main.cpi()).isEqualTo(main.cycles() / main.instructions());
  }

  @Test
  void aSourceLoopHoldsWhatWasInlinedIntoIt() {
    Cost mix =
        profile.lines().stream()
            .filter(line -> line.line() == MIX)
            .findFirst()
            .orElseThrow()
            .cost();
    Cost inner =
        profile.sourceLoops().stream()
            .filter(row -> row.loop().start().line() == INNER)
            .findFirst()
            .orElseThrow()
            .cost();
    assertThat(mix.instructions())
        .isGreaterThanOrEqualTo(3 * 60_000_000L)
        .isLessThan(inner.instructions());
  }

  @Test
  void theLoopHasLinesInEveryLayer() {
    var index = new ProfileIndex(result);
    Profile.LoopCost inner = Programs.loopAt(profile, INNER);
    Annotations.Range range =
        index.annotations().ranges().stream()
            .filter(found -> found.id().equals(inner.id()))
            .findFirst()
            .orElseThrow();
    String file = inner.source().start().file();
    assertThat(range.head()).isEqualTo(Anchor.source(file, INNER));
    assertThat(
            IntStream.rangeClosed(1, 21)
                .filter(line ->
                    range.spans().stream()
                        .anyMatch(span -> span.contains(Anchor.source(file, line)))))
        .containsExactly(MIX, INNER, INNER + 1);
    List<Listing.Line> ir = result.code().ir().getFirst().lines();
    assertThat(
            range.spans().stream()
                .filter(span -> span.layer() == Layer.IR)
                .flatMap(span -> ir.subList((int) span.first() - 1, (int) span.last()).stream())
                .map(Listing.Line::text))
        .anyMatch(text -> text.contains(" mul i64 "))
        .noneMatch(text -> text.contains("volatile") || text.contains("printf"));
    assertThat(index.annotations().heat().keySet())
        .extracting(Anchor::layer)
        .contains(Layer.values());
    assertThat(index.focus(range.head(), inner.id()).instructions())
        .allMatch(row -> row.cost().instructions() == 60_000_000L);
  }

  @Test
  void jsonHasThePromisedFields() {
    JsonNode json = Json.MAPPER.valueToTree(ProfileJson.of(result, Integer.MAX_VALUE));
    assertThat(json.get("cycleSource").asString()).isIn("estimated", "measured");
    assertThat(json.at("/loops/0").propertyNames())
        .contains(
            "function",
            "file",
            "line",
            "depth",
            "share",
            "iterations",
            "invocations",
            "instructions",
            "cycles",
            "cpi");
    assertThat(json.at("/loops/0/line").asInt()).isEqualTo(OUTER);
    assertThat(json.at("/loops/0/parent").isNull()).isTrue();
    assertThat(json.at("/functions/0").propertyNames())
        .contains("name", "share", "instructions", "cpi");
    assertThat(json.at("/lines/0/file").asString()).endsWith("my proj é/nest.c");
    assertThat(json.at("/instructions/0/count").asLong()).isEqualTo(60_000_000L);
  }

  @Test
  void theTextNamesTheLoopAndWhereCyclesComeFrom() {
    assertThat(ProfileText.of(result, project, 3))
        .containsPattern("\\d% +[\\d,]+ +~?[\\d.]+ +60,000,000 +200k {4}nest.c:15\n")
        .contains(profile.cycleSource().label() + ", clock ");
  }

  @Test
  void comesBackFromTheStore() {
    try (Workspace workspace = Programs.open(project)) {
      result.saveTo(workspace.store(), dev.hotloop.core.job.Job.silent());
      assertThat(
              ProfiledCode.load(
                  workspace.store(), workspace.store().latest("profile").orElseThrow()))
          .isEqualTo(result);
    }
  }
}
