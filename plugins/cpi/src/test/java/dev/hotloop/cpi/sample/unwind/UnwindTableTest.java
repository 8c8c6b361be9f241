package dev.hotloop.cpi.sample.unwind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.code.machine.ElfFile;
import dev.hotloop.core.testing.Fuzz;
import dev.hotloop.core.testing.TestProjects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnwindTableTest {
  @Test
  void damagedRulesAreLeftOut(@TempDir Path folder) throws IOException {
    Path library =
        TestProjects.library(
            TestProjects.write(
                folder.resolve("f.c"),
                "int g(int *);\nint f(int n) { int a[n]; return n ? g(a) + g(&n) : 0; }\n"),
            "-O2",
            "-nostdlib",
            "-fuse-ld=lld");
    assertThat(rules(library)).anyMatch(FrameRule::keepsFramePointer);

    // So small a file is mostly headers and tables.
    Fuzz.overwrite(library, 0, (int) Files.size(library), UnwindTableTest::rules);
  }

  private static List<FrameRule> rules(Path file) throws IOException {
    var table = new UnwindTable(ElfFile.read(file));
    return LongStream.range(0, Files.size(file))
        .boxed()
        .flatMap(offset -> table.ruleAt(offset).stream())
        .toList();
  }
}
