package dev.hotloop.core.code.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.testing.Fuzz;
import dev.hotloop.core.testing.Noise;
import dev.hotloop.core.testing.TestProjects;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamagedCodeTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"x86_64-linux-gnu", "aarch64-linux-gnu"})
  void randomBytesAreReadAsCode(String triple) {
    assertThat(Noise.module(folder, triple).functions()).hasSizeGreaterThan(Noise.FUNCTIONS / 2);
  }

  @Test
  void damagedUnwindTablesAreReadAround() {
    TestProjects.write(
        folder.resolve("catch.cpp"),
        "struct A { ~A(); }; int g(int);\nint f(int n) { A a; try { return g(n); } catch (int e) { return g(e); } }\n");
    Path library = TestProjects.library(folder.resolve("catch.cpp"), "-O1");
    ElfFile sound = ElfFile.read(library);
    assertThat(EhFrame.entries(sound)).anyMatch(entry -> entry.exceptionTable() != 0);

    for (ElfFile.Section section : sound.sections()) {
      if (section.name().matches("\\.eh_frame|\\.gcc_except_table")) {
        Fuzz.overwrite(
            library,
            section.offset(),
            (int) section.size(),
            file -> new UnwindTables(ElfFile.read(file)).functions());
      }
    }
  }
}
