package dev.hotloop.core.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.testing.TestProjects;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MachinesTest {
  @TempDir Path folder;

  private void report(String index, String type, String size, String ways) {
    TestProjects.write(folder.resolve(index + "/type"), type + "\n");
    TestProjects.write(folder.resolve(index + "/size"), size + "\n");
    TestProjects.write(folder.resolve(index + "/ways_of_associativity"), ways + "\n");
  }

  @Test
  void cachesOfElevenAndTwelveWaysAreRead() {
    report("index0", "Data", "48K", "12");
    report("index1", "Instruction", "32K", "8");
    report("index3", "Unified", "36608K", "11");

    assertThat(SystemCaches.read(folder))
        .extracting(Machine.Cache::sets)
        .containsExactly(64, 53248);
  }

  @Test
  void withoutAReportCachesAreAssumedAndStillMeasured() {
    Machine machine =
        Machines.calibrate(folder.resolve("none"), TestProjects.TOOLCHAIN, folder, Job.silent());
    MachineFile.write(machine, folder.resolve("machine.toml"));
    Machine read = MachineFile.read(folder.resolve("machine.toml"));

    assertThat(read.assumed()).isTrue();
    assertThat(read.cycleNanos()).isCloseTo(machine.cycleNanos(), within(1e-3));
    assertThat(read.caches())
        .hasSize(3)
        .allSatisfy(cache -> assertThat(cache.missNanos()).isPositive());
  }

  @ParameterizedTest
  @CsvSource({
    "ways = 8, ways = 0, `ways` must be",
    "line = 64, lines = 64, `lines` is none of",
    "[[cache]], [[cache, line 2"
  })
  void aSlipInTheFileIsNamed(String right, String wrong, String message) {
    String text =
        "\uFEFFcycle-ns = 0.3\r\n[[cache]]\r\nbytes = 32768\r\nways = 8\r\nline = 64\r\nmiss-ns = 1\r\njump-ns = 2.5\r\n";
    assertThat(MachineFile.read(TestProjects.write(folder.resolve("m.toml"), text)).caches())
        .containsExactly(new Machine.Cache(32768, 8, 64, 1, 2.5));

    assertThatThrownBy(() ->
            MachineFile.read(
                TestProjects.write(folder.resolve("m.toml"), text.replace(right, wrong))))
        .hasMessageContaining(message);
  }
}
