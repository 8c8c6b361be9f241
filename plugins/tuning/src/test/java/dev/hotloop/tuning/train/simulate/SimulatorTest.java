package dev.hotloop.tuning.train.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.toolchain.Tool;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulatorTest {
  private static final String PROGRAM =
      """
      #include <stdio.h>
      #include <stdlib.h>
      static volatile char memory[1 << 24];
      int main(int argc, char **argv) {
        double x = argc;
        unsigned long random = argc;
      #pragma nounroll
        for (int i = 0; i < 500000; i++) { random = random * 6364136223846793005 + 1; BODY; }
        printf("%a %lu\\n", x, random);
      }
      """;

  @TempDir Path folder;

  @Test
  void circuitsAccountForNestedLoops() {
    Trace trace =
        Trace.read(
            TestProjects.write(
                folder.resolve("trace"),
                """
                block 1 1 3 aa
                edge 1 2 1
                block 2 100 20 bb
                edge 2 3 100
                block 3 1000 5 cc
                edge 3 3 900
                edge 3 2 99
                edge 3 4 1
                block 4 1 1 dd
                """));
    assertThat(trace.instructions()).isEqualTo(7004);
    assertThat(trace.hotCircuits())
        .extracting(Trace.Circuit::rounds, Trace.Circuit::instructions)
        .containsExactly(tuple(900L, 5), tuple(99L, 25));
  }

  /** The A55's optimisation guide gives a division of doubles 22 cycles. */
  @Test
  void aChainOfDivisionsTakesTheirLatency() {
    assertThat(cyclesPerRound("cortex-a55", "x = 3 / x")).isBetween(21.0, 28.0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"neoverse-n1", "znver3"})
  void missesAndMispredictionsCostTime(String cpu) {
    double plain = cyclesPerRound(cpu, "memory[random >> 56] = 1");
    assertThat(cyclesPerRound(cpu, "memory[random >> 40] = 1")).isGreaterThan(plain + 15);
    assertThat(cyclesPerRound(cpu, "if (random >> 63) memory[0] = 1"))
        .isGreaterThan(cyclesPerRound(cpu, "if (i & 2) memory[0] = 1") + 4);
  }

  private double cyclesPerRound(String cpu, String body) {
    SimulatedCore core = SimulatedCore.named(cpu);
    Project project =
        ProjectLoader.open(
            TestProjects.write(folder.resolve("main.c"), PROGRAM.replace("BODY", body)));
    Path program = folder.resolve("program");
    Processes.run(
            TestProjects.TOOLCHAIN
                .command(Tool.CLANG, "-O2", "-fuse-ld=lld", "main.c", "-o", "program")
                .with(core.processor().adapt(List.of(), true))
                .in(folder),
            Job.silent())
        .orFail(HotloopException.Kind.PROGRAM_FAILED, "no build", "");
    return new Simulator(core, project, TestProjects.TOOLCHAIN, Job.silent())
            .run(program, folder, Duration.ofMinutes(1), Job.silent())
            .seconds()
        * core.gigahertz()
        * 1e9
        / 500_000;
  }
}
