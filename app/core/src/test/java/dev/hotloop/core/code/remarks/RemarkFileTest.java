package dev.hotloop.core.code.remarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.testing.Fuzz;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.toolchain.Tool;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RemarkFileTest {
  @Test
  void aDamagedRecordIsReadAround(@TempDir Path folder) {
    TestProjects.write(
        folder.resolve("a.c"),
        "void f(int *a, int n) { for (int i = 0; i < n; i++) a[i] += i; }\n");
    var _ =
        Processes.run(
            TestProjects.TOOLCHAIN
                .command(Tool.CLANG, "-O3", "-c", "a.c", "-fsave-optimization-record")
                .with("-foptimization-record-passes=loop-vectorize|loop-unroll")
                .in(folder),
            Job.silent());
    Path record = folder.resolve("a.opt.yaml");
    assertThat(read(record)).extracting(Remark::name).contains("Vectorized");

    Fuzz.edit(record, RemarkFileTest::read);
  }

  @Test
  void deepNestingCostsOneRemarkOnly(@TempDir Path folder) {
    String remark = "--- !Passed\nPass: p\nName: %s\nArgs: %s\n...\n";
    Path record =
        TestProjects.write(
            folder.resolve("a.opt.yaml"),
            remark.formatted("Deep", "{".repeat(20_000)) + remark.formatted("Sound", "[]"));
    assertThat(read(record)).extracting(Remark::name).containsExactly("Sound");
  }

  private static List<Remark> read(Path record) {
    return RemarkFile.read(record, (_, _) -> true, Job.silent());
  }
}
