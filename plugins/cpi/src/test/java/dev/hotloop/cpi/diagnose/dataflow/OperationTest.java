package dev.hotloop.cpi.diagnose.dataflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.code.machine.MachineFunction;
import dev.hotloop.core.testing.Noise;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OperationTest {
  @Test
  void anyInstructionsCanBeFollowed(@TempDir Path folder) {
    int accesses = 0;
    for (MachineFunction function : Noise.module(folder, "x86_64-linux-gnu").functions()) {
      List<Operation> path =
          function.blocks().stream()
              .flatMap(block -> block.instructions().stream())
              .map(Operation::new)
              .toList();
      var trace = new Trace(path, Set.of(), List.of(), true);
      for (Operation operation : path) {
        if (operation.memory() != null && (operation.loads() || operation.stores())) {
          assertThat(trace.access(operation).pattern()).isNotNull();
          accesses++;
        }
      }
    }
    assertThat(accesses).isGreaterThan(Noise.FUNCTIONS);
  }
}
