package dev.hotloop.tuning.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.CachedBuilder;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.build.Workshop;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.JobListener;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.remote.Device;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.testing.TestSshd;
import dev.hotloop.core.text.Digest;
import dev.hotloop.core.text.Json;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.tuning.Programs;
import dev.hotloop.tuning.model.Model;
import dev.hotloop.tuning.model.ModelFile;
import dev.hotloop.tuning.model.ModelShelf;
import dev.hotloop.tuning.model.Platforms;
import dev.hotloop.tuning.train.Corpus;
import dev.hotloop.tuning.train.DataSet;
import dev.hotloop.tuning.train.IrShelf;
import dev.hotloop.tuning.train.ProgramRuns;
import dev.hotloop.tuning.train.Series;
import dev.hotloop.tuning.train.TrainingFolders;
import dev.hotloop.tuning.train.collect.Collector;
import dev.hotloop.tuning.train.collect.MeasuredBench;
import dev.hotloop.tuning.train.evaluate.Census;
import dev.hotloop.tuning.train.fit.Adapter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

/** With the real toolchain on a tiny corpus, whose times are made up. */
class TrainCommandTest {
  private static final Toolchain TOOLCHAIN = Toolchain.discover();
  private static final String HOST = Platforms.host(TOOLCHAIN, Job.silent());
  private static final List<ProgramRuns.Row> ROWS =
      List.of(
          new ProgramRuns.Row(Optimization.of("no-such-pass"), null, "build"),
          new ProgramRuns.Row(Optimization.of("function(sroa)"), 0.7, ""),
          new ProgramRuns.Row(Optimization.of("default<O2>"), -0.2, ""));

  private final List<String> notes = Collections.synchronizedList(new ArrayList<>());
  private final List<ProcessResult> commands = Collections.synchronizedList(new ArrayList<>());
  private final Job job =
      new Job(
          new JobListener() {
            @Override
            public void note(String text) {
              notes.add(text);
            }

            @Override
            public void ran(ProcessResult result) {
              commands.add(result);
            }
          });

  @TempDir Path temporary;
  private Path training;
  private Path output;

  @BeforeEach
  void writeCorpus() {
    training = temporary.resolve("my training é");
    output = temporary.resolve("model.bin");
    TestProjects.write(training.resolve("corpus/support.c"), "int unused;\n");
    List.of("a/sum", "b/sum", "strings/sum").forEach(program -> measured(program, ROWS));
  }

  @Test
  void trainsResumesAndThenNeedsNoCompiler() throws IOException {
    Report report = train("work", "--output", output);
    JsonNode json = Json.MAPPER.valueToTree(report.json());
    assertThat(json.at("/platforms/0").asString()).isEqualTo(HOST);
    assertThat(Json.MAPPER.treeToValue(json.get("data"), Census.class))
        .isEqualTo(new Census(3, 3, 6, 3));
    assertThat(json.at("/training/programs").asInt()).isEqualTo(2);
    assertThat(json.at("/heldOut/families/0/name").asString()).isEqualTo("strings");
    assertThat(json.at("/heldOut/all/methods").findValuesAsString("method"))
        .containsExactly("network", "ridge", "static", "random");
    assertThat(json.at("/heldOut/all/methods/0/kendall/mean").asDouble()).isPositive();
    assertThat(report.text())
        .contains(
            "Wrote " + output,
            "6 measurements of 3 programs in 3 families",
            "best candidates 1.22x")
        .doesNotContain("NaN");
    assertThat(training.resolve("features")).doesNotExist();
    assertThat(commands).isNotEmpty();
    byte[] first = Files.readAllBytes(output);

    commands.clear();
    train("work", "--output", output, "--update");
    train("fresh", "--output", output);
    assertThat(commands).isEmpty();
    assertThat(output).hasBinaryContent(first);

    measured("a/sum", ROWS.subList(0, 2));
    assertThat(train("fresh", "--output", output).text()).contains("5 measurements");
    assertThat(commands)
        .isNotEmpty()
        .noneMatch(result -> result.command().asShellLine().contains("b/sum.c"));
  }

  @Test
  void keptIrGivesTheFeaturesThatCompilingDoes() {
    Corpus corpus = Corpus.under(training);
    FileTrees.delete(training.resolve("data"));
    measured("a/sum", ROWS);
    var builder =
        new CachedBuilder(
            corpus.project(
                corpus.programs().getFirst(), List.of("-O3"), temporary.resolve("build")),
            TOOLCHAIN);
    var shelf = new IrShelf(temporary.resolve("shelved/ir"));
    try (Workshop workshop = builder.workshop(builder.build(Variant.BASELINE, job))) {
      for (int number : List.of(0, 2, 3)) {
        Optimization candidate =
            number == 0 ? Optimization.AS_CONFIGURED : ROWS.get(number - 1).optimization();
        shelf.put(
            "a/sum",
            number,
            workshop.optimize(workshop.files().getFirst(), candidate, Duration.ofMinutes(1), job));
      }
    }
    Series compiled = load("bare").getFirst();
    TestProjects.write(corpus.programs().getFirst().source(), "changed");

    assertThat(load("shelved").getFirst().features()).isDeepEqualTo(compiled.features());
    assertThat(compiled.logRatios()).containsExactly(0, 0.7, -0.2);
    assertThat(compiled.features()[1]).isNotEqualTo(compiled.features()[0]);
    assertThat(load("neither")).isEmpty();
    assertThat(notes).anyMatch(note -> note.contains("a/sum is left out: its source has changed"));
  }

  @Test
  void refusesBadUsageBeforeAnyWork() {
    Path source = training.resolve("corpus/a/sum.c");
    assertThatThrownBy(() -> train("work", "--output", source))
        .hasMessageContaining("would replace");
    assertThatThrownBy(() -> train("work", "--output", temporary.resolve("no/model")))
        .hasMessageContaining("cannot write");
    assertThatThrownBy(() -> train("work", "--evaluate", "--update"))
        .hasMessageContaining("writes no model");
    assertThatThrownBy(() -> train(source.toString())).hasMessageContaining("not a folder");
    FileTrees.delete(training.resolve("data"));
    assertThatThrownBy(() -> train("work")).hasMessageContainingAll("two families", "--collect");
    FileTrees.delete(training);
    assertThatThrownBy(() -> train("work"))
        .isInstanceOf(HotloopException.class)
        .hasMessageContaining("no corpus");
    assertThat(commands).isEmpty();
  }

  private void measured(String program, List<ProgramRuns.Row> rows) {
    Path source =
        TestProjects.write(training.resolve("corpus/" + program + ".c"), Programs.SQUARES);
    DataSet.of(training, HOST)
        .put(
            new ProgramRuns(
                program,
                new Digest().addContent(source).hex(),
                List.of("-O3"),
                TOOLCHAIN.llvmVersion(),
                0.01,
                rows));
  }

  private List<Series> load(String work) {
    return new TrainingFolders(training, temporary.resolve("own"), temporary.resolve(work))
        .load(TOOLCHAIN, job);
  }

  private Report train(String work, Object... more) {
    String[] arguments =
        Stream.concat(
                Stream.of("--from", training, "--work", temporary.resolve(work)), Stream.of(more))
            .map(String::valueOf)
            .toArray(String[]::new);
    return CommandLine.populateCommand(new TrainCommand(), arguments).run(job);
  }

  @Test
  void adaptsToADeviceFromMeasurementsThere(@TempDir Path server) {
    Toolchain toolchain = TestSshd.in(server);
    var folders =
        new TrainingFolders(training, temporary.resolve("own"), temporary.resolve("work"));
    DataSet data = folders.adaptation("x86-64-v2", Provenance.MEASURED, true);
    try (var device =
        new Device(
            folders.anyProject(),
            new Target("far", new Target.Ssh(TestSshd.HOST), "", "x86-64-v2"),
            toolchain,
            job)) {
      new Collector(toolchain, Corpus.under(training), data, temporary.resolve("work"))
          .collect(
              new MeasuredBench("x86-64-v2", toolchain, device), new Collector.Extent(3, 3), job);
    }
    assertThat(data.read("a").getFirst().flags()).contains("-march=x86-64-v2");
    var shelf = new ModelShelf(output);
    Model general = shelf.choose("x86-64-v2", notes::add).orElseThrow().model();
    ModelFile.write(
        Adapter.adapt(general, folders.complete(data, null, 0, toolchain, job), job),
        shelf.file("x86-64-v2", Provenance.MEASURED));
    assertThat(shelf.choose("x86-64-v2", notes::add).orElseThrow().model().platforms())
        .containsExactly("x86-64-v2");
    assertThat(shelf.platforms()).contains("x86-64-v2", "znver3", "cortex-a55");
  }
}
