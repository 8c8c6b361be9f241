package dev.hotloop.core.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.testing.TestSshd;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SshFolderTest {
  @TempDir Path server;
  @TempDir Path folder;

  private WorkFolder open(String host) {
    TestProjects.write(
        folder.resolve("say it"), "#!/bin/sh\nprintf '%s|' \"$WORD\" \"$@\" >said\npwd\nexit 7\n");
    return WorkFolder.on(
        new Target("far", new Target.Ssh(host), "", ""), folder, TestSshd.in(server), Job.silent());
  }

  @Test
  void wordsStayTextAndTheCopyIsGoneAfterwards() {
    Path copy;
    try (WorkFolder there = open(TestSshd.HOST)) {
      ProcessResult result =
          there.run(
              Command.of(List.of("./say it", "$(id)", "a 'b' \"c\"", ""))
                  .setting(Map.of("WORD", "`x`; y")),
              Job.silent());
      assertThat(result.exitCode()).isEqualTo(7);
      assertThat(there.fetch("said", Job.silent())).hasContent("`x`; y|$(id)|a 'b' \"c\"||");
      copy = Path.of(result.stdout().strip());
      assertThat(copy).isNotEqualTo(folder).exists();
    }
    assertThat(copy).doesNotExist();
  }

  @Test
  void cancellingEndsTheRemoteProcess() throws Exception {
    Path pid = folder.resolve("pid");
    try (WorkFolder there = open(TestSshd.HOST)) {
      Job job = Job.silent();
      var running =
          CompletableFuture.runAsync(() ->
              there.run(
                  Command.of(
                      List.of(
                          "sh",
                          "-c",
                          "echo $$ >\"$0\".new; mv \"$0\".new \"$0\"; exec sleep 600",
                          pid.toString())),
                  job));
      while (!Files.exists(pid) && !running.isDone()) {
        Thread.sleep(20);
      }
      ProcessHandle remote =
          ProcessHandle.of(Long.parseLong(Files.readString(pid).strip())).orElseThrow();
      job.cancel();
      assertThat(remote.onExit()).succeedsWithin(Duration.ofMinutes(1));
    }
  }

  @Test
  void aHostThatCannotBeReachedIsNamed() {
    assertThatThrownBy(() -> open("elsewhere")).hasMessageContaining("Could not reach elsewhere");
  }
}
