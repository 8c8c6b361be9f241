package dev.hotloop.core.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.testing.TestProjects;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkshopTest {
  private static final Duration LIMIT = Duration.ofMinutes(1);
  private static final Job JOB = Job.silent();

  @TempDir Path temporary;
  private Workshop workshop;

  @BeforeEach
  void open() {
    Path root = temporary.resolve("my \"proj\" $é");
    Path main =
        TestProjects.write(
            root.resolve("main.c"), "int known(void);\nint main(void) { return known(); }");
    Path other =
        TestProjects.write(
            root.resolve("src/known.c"),
            "static int probe(int x) { return __builtin_constant_p(x); }\nint known(void) { return 5 + probe(1); }");
    var builder =
        new CachedBuilder(
            TestProjects.of(root, List.of(main, other), "-O3"), TestProjects.TOOLCHAIN);
    workshop = builder.workshop(builder.build(Variant.BASELINE, JOB));
  }

  @AfterEach
  void close() {
    workshop.close();
  }

  private Workshop.Draft draft(String passes) {
    return workshop.optimize("src/known.c", Optimization.of(passes), LIMIT, JOB);
  }

  private int exitCode(Workshop.Draft draft) {
    workshop.generate(draft, LIMIT, JOB);
    return Processes.run(Command.of(workshop.link(List.of(draft), draft.folder(), JOB)), JOB)
        .exitCode();
  }

  @Test
  void theLinkedProgramHoldsTheDraft() {
    assertThat(workshop.files()).containsExactly("main.c", "src/known.c");
    assertThat(exitCode(draft("default<O3>"))).isEqualTo(6);
    assertThat(exitCode(draft("function(lower-constant-intrinsics)"))).isEqualTo(5);
  }

  @Test
  void equalCodeHasEqualDigests() {
    Workshop.Draft split = draft("default<O3>");
    assertThat(draft("default<O3>,verify").digest()).isEqualTo(split.digest());
    assertThat(draft("verify").digest()).isNotEqualTo(split.digest());
    assertThat(workshop.generate(split, LIMIT, JOB))
        .isEqualTo(workshop.generate(draft(""), LIMIT, JOB));
  }

  @Test
  void aPassThatAbortsOrOverrunsIsAFailure() {
    assertThatThrownBy(() -> draft("trigger-crash-module")).hasMessageContaining("aborted");
    assertThatThrownBy(
            () -> workshop.optimize("main.c", Optimization.of("verify"), Duration.ZERO, JOB))
        .hasMessageContaining("did not finish");
  }
}
