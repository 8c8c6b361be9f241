package dev.hotloop.cpi.count.callgrind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.code.machine.MachineModule;
import dev.hotloop.core.testing.Fuzz;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.cpi.count.Copies;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DumpsTest {
  @Test
  void aDamagedDumpIsReadOrRefused(@TempDir Path folder) {
    var module = new MachineModule("app", TestProjects.write(folder.resolve("app"), ""), List.of());
    Path dump =
        TestProjects.write(
            folder.resolve("callgrind.out"),
            """
            cmd: app
            events: Ir Dr
            ob=%s
            0x10 3 1
            jcnd=2/3 0x10
            0x14
            cob=???
            calls=1 0x4000
            0x18 9
            totals: 12 1
            """
                .formatted(module.file()));
    var dumps = new Dumps(List.of(module), new Copies(folder));
    assertThat(dumps.read(dump)).isTrue();
    assertThat(dumps.of(module).instructions()).isEqualTo(Map.of(0x10L, 3L));

    Fuzz.edit(dump, dumps::read);
  }
}
