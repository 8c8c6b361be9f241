package dev.hotloop.tuning.train;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.Installation;
import dev.hotloop.core.text.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The committed corpus, its measurements and their features belong together. */
class ShippedDataTest {
  private static final Path TRAINING = Installation.home().resolve("training");
  private static final List<Corpus.Program> PROGRAMS = Corpus.under(TRAINING).programs();

  @Test
  void theCorpusIsWideAndHoldsOutWholeFamilies() {
    assertThat(PROGRAMS).hasSizeGreaterThanOrEqualTo(600);
    assertThat(PROGRAMS.stream().map(Corpus.Program::family).distinct())
        .hasSizeGreaterThanOrEqualTo(25)
        .containsAll(Corpus.HELD_OUT);
  }

  @Test
  void noProgramIsAnotherWithOtherNamesOrConstants() throws IOException {
    var shapes = new ArrayList<String>();
    for (Corpus.Program program : PROGRAMS) {
      shapes.add(
          Files.readString(program.source())
              .replaceAll("(?s)/\\*.*?\\*/|//[^\n]*", "")
              .replaceAll("[\\w.]+|\\s", ""));
    }
    assertThat(shapes).doesNotHaveDuplicates();
  }

  @Test
  void everyMeasurementIsOfThePresentSourceAndHasItsFeatures() {
    Map<String, String> digests =
        PROGRAMS.stream()
            .collect(
                Collectors.toMap(
                    Corpus.Program::id,
                    program -> new Digest().addContent(program.source()).hex()));
    var measured = new HashSet<String>();
    long timed = 0;
    for (DataSet data : DataSet.all(TRAINING)) {
      for (String family : data.families()) {
        var table =
            FeatureTable.read(
                TRAINING.resolve("features/" + data.platform() + "/" + family + ".bin"));
        for (ProgramRuns runs : data.read(family)) {
          assertThat(runs.sourceDigest()).as(runs.program()).isEqualTo(digests.get(runs.program()));
          assertThat(table.keySet())
              .as(runs.program())
              .contains(FeatureTable.key(runs, data.platform()));
          measured.add(runs.program());
          timed += runs.rows().stream().filter(row -> row.logRatio() != null).count();
        }
      }
    }
    assertThat(measured).hasSizeGreaterThanOrEqualTo(600);
    assertThat(timed).isGreaterThanOrEqualTo(15_000);
  }
}
