package dev.hotloop.tuning.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.build.Workshop;
import dev.hotloop.core.code.Anchor;
import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.core.code.SourceLocation;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.Services;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.profile.Cost;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.text.Json;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.tuning.cli.StepsCommand;
import dev.hotloop.tuning.passes.PassCatalog;
import dev.hotloop.tuning.passes.PassLists;
import dev.hotloop.tuning.space.SearchSpace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

/** With the real opt. */
class StepperTest {
  private static final String NEST =
      """
      double a[64][64], b[64][64];
      static int größe(int x) { return x * x; }
      __attribute__((noinline)) void transpose(void) {
        for (int i = 0; i < 64; i++)
          for (int j = 0; j < 64; j++)
            b[j][i] = a[i][j] + 1;
        for (int unused = 0; unused < 9; unused++) {}
      }
      int main(int count, char **words) { transpose(); return größe(count) - 1; }
      """;
  private static final String LOOP_PASSES =
      "function(sroa,loop-mssa(licm,loop-rotate),loop(indvars,loop-deletion))";

  @TempDir Path folder;

  private Workspace open(String file, String source) {
    return Workspaces.open(
        TestProjects.single(folder, file, source, "-O2"),
        TestProjects.TOOLCHAIN,
        new Services(List.of()));
  }

  private static Subject at(String function) {
    return new Subject(null, function, List.of());
  }

  private static PassTrace trace(
      Workspace workspace, String passes, Subject subject, String... options) {
    return Stepper.trace(
        workspace,
        Recipe.everywhere(new Optimization(passes, List.of(options), List.of())),
        subject,
        Job.silent());
  }

  /** The instructions of a function after a pipeline, from a run that prints nothing on the way. */
  private static long instructionsAfter(Workspace workspace, String passes, String function) {
    Job job = Job.silent();
    try (Workshop workshop =
        workspace.builder().workshop(workspace.builder().build(Variant.BASELINE, job))) {
      Path bitcode =
          workshop
              .optimize("main.c", Optimization.of(passes), Duration.ofMinutes(2), job)
              .bitcode();
      return Processes.run(TestProjects.TOOLCHAIN.command(Tool.OPT, "-S", bitcode.toString()), job)
          .stdout()
          .lines()
          .dropWhile(line -> !line.startsWith("define") || !line.contains("@" + function + "("))
          .takeWhile(line -> !line.equals("}"))
          .filter(line -> line.startsWith("  "))
          .count();
    }
  }

  private static void assertChained(PassTrace trace) {
    assertThat(trace.steps().getFirst().before().instructions())
        .isEqualTo(trace.function().instructions());
    for (int i = 1; i < trace.steps().size(); i++) {
      assertThat(trace.steps().get(i).before()).isEqualTo(trace.steps().get(i - 1).after());
    }
  }

  @Test
  void aLevelLeadsFromTheFrontEndToWhatOptMakes() {
    try (Workspace workspace = open("main.c", NEST)) {
      PassTrace trace = trace(workspace, "", new Subject(null, null, List.of()));

      assertThat(trace.function().name()).as("the largest").isEqualTo("transpose");
      assertThat(trace.notes()).singleElement().asString().contains("default<O2>");
      assertChained(trace);
      assertThat(trace.steps().getLast().after().instructions())
          .isEqualTo(instructionsAfter(workspace, "default<O2>", "transpose"));
      assertThat(trace.changes()).extracting(Step::pass).contains("sroa", "loop-rotate", "indvars");
      PassCatalog catalog = new PassLists(workspace.toolchain()).catalog(Job.silent());
      assertThat(trace.changes()).allMatch(step -> catalog.find(step.pass()).isPresent());
    }
  }

  @Test
  void eachLoopPassShowsTheWholeFunction() {
    try (Workspace workspace = open("main.c", NEST)) {
      PassTrace trace = trace(workspace, LOOP_PASSES, at("transpose"));

      assertChained(trace);
      assertThat(trace.notes()).isEmpty();
      assertThat(trace.changes().stream().filter(step -> step.pass().equals("loop-rotate")))
          .hasSize(3)
          .allMatch(step -> step.scope().startsWith("loop %for.cond"))
          .allMatch(step -> step.after().lines().getFirst().startsWith("define"));
      assertThat(trace.changes().stream().filter(step -> step.pass().equals("loop-deletion")))
          .singleElement()
          .matches(step -> step.after().instructions() < step.before().instructions());
      assertThat(trace.steps().getLast().after().instructions())
          .isEqualTo(instructionsAfter(workspace, LOOP_PASSES, "transpose"));
    }
  }

  @Test
  void inALargeFileLoopPassesShareSteps() {
    try (Workspace workspace = open("main.c", NEST)) {
      PassTrace trace =
          Stepper.trace(
              workspace,
              Recipe.everywhere(Optimization.of(LOOP_PASSES)),
              at("transpose"),
              0,
              Job.silent());

      assertChained(trace);
      assertThat(trace.changes())
          .anyMatch(step -> step.pass().contains("licm") && step.pass().contains("loop-rotate"));
      assertThat(trace.notes()).singleElement().asString().contains("share a step");
      assertThat(trace.steps().getLast().after().instructions())
          .isEqualTo(instructionsAfter(workspace, LOOP_PASSES, "transpose"));
    }
  }

  @Test
  void pollysWorkIsChargedToPolly() {
    try (Workspace workspace = open("main.c", NEST)) {
      assumeTrue(SearchSpace.read(workspace.toolchain(), Job.silent()).hasPolly());
      PassTrace trace =
          trace(
              workspace,
              "function(sroa,simplifycfg,loop(loop-rotate),"
                  + (workspace.toolchain().llvmMajor() >= 22
                      ? "polly"
                      : "polly-prepare,scop(polly-opt-isl,polly-codegen)")
                  + ",sroa)",
              at("transpose"),
              "-polly-process-unprofitable");

      assertChained(trace);
      assertThat(
              trace.steps().stream()
                  .filter(step -> step.after().lines().toString().contains("polly.loop_header"))
                  .findFirst())
          .hasValueSatisfying(step -> assertThat(step.pass()).isEqualTo("polly"));
    }
  }

  @Test
  void aFunctionThatIsInlinedAwayEndsWithItsCallers() {
    try (Workspace workspace = open("main.c", NEST)) {
      PassTrace trace = trace(workspace, "function(sroa),cgscc(inline),globaldce", at("größe"));

      assertThat(trace.complete()).isTrue();
      assertThat(trace.changes()).extracting(Step::pass).containsExactly("sroa", "inline");
      assertThat(trace.steps().getLast().removes()).isTrue();
      assertThat(trace.callers()).extracting(DefinedFunction::name).containsExactly("main");
    }
  }

  @Test
  void anAbortKeepsTheStepsBeforeIt() {
    try (Workspace workspace = open("main.c", NEST)) {
      PassTrace trace = trace(workspace, "function(sroa,loop(licm))", at("transpose"));

      assertThat(trace.complete()).isFalse();
      assertThat(trace.steps().getFirst().pass()).isEqualTo("sroa");
      assertThat(trace.notes()).singleElement().asString().contains("aborted in licm", "MemorySSA");
      assertThatThrownBy(() -> trace(workspace, "function(sroa)", at("main"), "-no-such-option"))
          .isInstanceOf(HotloopException.class)
          .hasMessageContaining("Unknown command line argument");
    }
  }

  @Test
  void findsCxxFunctionsByTheirReadableNames() {
    String source =
        """
        namespace geo {
        int area(int side) { return side * side; }
        double area(double radius) { return 3 * radius * radius; }
        struct Box { int side; int volume() const; };
        int Box::volume() const { return side * area(side); }
        }
        int main() { return geo::Box{0}.volume(); }
        """;
    try (Workspace workspace = open("main.cpp", source)) {
      assertThat(trace(workspace, "function(sroa)", at("volume")).function().symbol())
          .isEqualTo("_ZNK3geo3Box6volumeEv");
      assertThat(trace(workspace, "function(sroa)", at("geo::area(int)")).steps())
          .singleElement()
          .matches(step -> step.after().instructions() == 2);
      assertThatThrownBy(() -> trace(workspace, "O1", at("area")))
          .hasMessageContainingAll("geo::area(int)", "geo::area(double)");
      assertThatThrownBy(() -> trace(workspace, "O1", at("mian")))
          .hasMessageContaining("Did you mean main?");
    }
  }

  @Test
  void theSelectedLineChoosesTheFunctionThatHasItsText() {
    try (Workspace workspace = open("main.c", NEST)) {
      Job job = Job.silent();
      CodeSnapshot code =
          workspace
              .codeReader()
              .read(workspace.builder().build(Variant.BASELINE, job), job)
              .snapshot();
      List<Subject.Hint> hints =
          Subject.hintsAt(code, Anchor.source(code.sources().getFirst().name(), 2));

      assertThat(hints).extracting(Subject.Hint::function).containsExactly("größe", "main");
      assertThat(
              trace(workspace, "function(sroa)", new Subject(null, null, hints)).function().name())
          .isEqualTo("größe");
    }
  }

  @Test
  void withoutASelectionTheLatestProfileChooses() {
    try (Workspace workspace = open("main.c", NEST)) {
      var cost = new Cost(9, 9e6, 1, null);
      var place = new SourceLocation(folder.resolve("main.c").toString(), 9, 1);
      var hot = new Profile.FunctionCost("program", "main", 0, place, cost, cost, "");
      var profile =
          new Profile(
              "key",
              Provenance.ESTIMATED,
              1e9,
              cost,
              List.of(),
              List.of(),
              List.of(hot),
              List.of(),
              List.of(),
              List.of(),
              List.of(),
              List.of());
      workspace.store().save("profile", "Profile", Map.of("profile", profile), List.of());

      assertThat(
              trace(workspace, "function(sroa)", new Subject(null, null, List.of()))
                  .function()
                  .name())
          .isEqualTo("main");
    }
  }

  @Test
  void theCommandPrintsAStepAndRefusesOneThatIsNotThere() {
    try (Workspace workspace = open("main.c", NEST)) {
      var command = new StepsCommand();
      var line = new CommandLine(command);
      line.parseArgs(
          "--passes", "sroa,sroa", "--file", "./main.c", "--function", "größe", "--step", "1");
      Report report = command.run(workspace, Job.silent());

      JsonNode json = Json.MAPPER.valueToTree(report.json());
      assertThat(json.at("/steps/0/instructionsBefore").asInt()).isEqualTo(6);
      assertThat(json.at("/steps/0/instructions").asInt()).isEqualTo(2);
      assertThat(json.at("/steps/1/changed").asBoolean()).isFalse();
      assertThat(json.at("/step/after").asString())
          .contains("mul nsw i32 %x, %x")
          .doesNotContain("alloca");
      assertThat(report.text()).contains("1 of 2 steps changed it", "alloca");

      line.parseArgs("--passes", "sroa", "--step", "2");
      assertThatThrownBy(() -> command.run(workspace, Job.silent()))
          .hasMessageContaining("There is no step 2");
    }
  }
}
