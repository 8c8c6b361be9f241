package dev.hotloop.cpi.count.inline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.cpi.Programs;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Exact counts where threads race, processes die and signals cut in. */
class ThreadsAndSignalsTest {
  @TempDir Path folder;

  @Test
  void nothingIsLostHoweverThreadsAndProcessesStartAndEnd() {
    Counted counted = Counted.of(Programs.fromResource(folder, "processes.c", "-O1", "-fopenmp"));

    Map.ofEntries(
            Map.entry("in_rivals", 12_000_000),
            Map.entry("in_short_threads", 1_680_000),
            Map.entry("in_key_destructors", 168_000),
            Map.entry("in_c11_threads", 2_000_000),
            Map.entry("in_openmp", 3_000_000),
            Map.entry("in_children", 7_000_000),
            Map.entry("after_fork", 14),
            Map.entry("before_exit", 11),
            Map.entry("before_abort", 12),
            Map.entry("before_fault", 13),
            Map.entry("before_kill", 14),
            Map.entry("before_exec", 30),
            Map.entry("after_exec", 1000))
        .forEach((name, count) ->
            assertThat(counted.executions(name, "stc")).as(name).isEqualTo((long) count));
    assertThat(counted.entries("forks")).isEqualTo(7);
    assertThat(counted.executions("forks", "ret")).isEqualTo(14);
    assertThat(counted.entries("exits_deep")).isEqualTo(21);
    assertThat(counted.executions("exits_deep", "clc")).isZero();
    // Threads that contend take very different CPU times from run to run.
    assertThat(counted.counts().notes()).allMatch(note -> note.contains("may have done less work"));
  }

  @Test
  void aHandlerThatJumpsOutLeavesTheCountsAroundTheFaultExact() {
    Counted counted =
        count(
            """
            #include <setjmp.h>
            #include <signal.h>
            sigjmp_buf back;
            volatile int value, *volatile where;
            void recover(int number) { siglongjmp(back, 1); }
            __attribute__((noinline)) void risky(int n) {
              __asm__ volatile("cmc");
              if (*where) __asm__ volatile("std; cld");
              for (int i = 0; i < n; i++) __asm__ volatile("stc");
            }
            int main(void) {
              signal(SIGSEGV, recover);
              for (volatile int i = 0; i < 400; i++) {
                where = i % 4 ? &value : 0;
                if (!sigsetjmp(back, 1)) { risky(value + 3); __asm__ volatile("clc"); }
              }
            }
            """);

    assertThat(counted.executions("risky", "cmc")).isEqualTo(400);
    assertThat(counted.executions("risky", "std")).isZero();
    assertThat(counted.executions("risky", "stc")).isEqualTo(900);
    assertThat(counted.executions("main", "clc")).isEqualTo(300);
  }

  @Test
  void aTimersHandlerSharesAFunctionWithTheCodeThatItInterrupts() {
    Counted counted =
        count(
            """
            #include <signal.h>
            #include <sys/time.h>
            __attribute__((noinline)) void shared(long n) { while (n--) __asm__ volatile("stc"); }
            void tick(int number) { shared(1000); __asm__ volatile("clc"); }
            int main(void) {
              signal(SIGALRM, tick);
              setitimer(ITIMER_REAL, &(struct itimerval){{0, 500}, {0, 500}}, 0);
              shared(30000000);
              raise(SIGALRM);
              signal(SIGALRM, SIG_IGN);
            }
            """);

    assertThat(counted.executions("shared", "stc"))
        .isEqualTo(30_000_000 + 1000 * counted.entries("tick"));
  }

  @Test
  void threadsThatStartUnseenShareTheirCountersSafely() {
    Counted counted =
        count(
            """
            #define _GNU_SOURCE
            #include <sched.h>
            #include <signal.h>
            #include <sys/wait.h>
            __attribute__((noinline)) int work(void *unused) {
              for (int i = 0; i < 2000000; i++) __asm__ volatile("stc");
              return 0;
            }
            char stack[1 << 16] __attribute__((aligned(16)));
            int main(void) {
              clone(work, stack + sizeof stack, CLONE_VM | SIGCHLD, 0);
              work(0);
              wait(0);
            }
            """);

    assertThat(counted.executions("work", "stc")).isEqualTo(4_000_000);
  }

  @Test
  void aThreadThatIsStoppedHalfWayIsOffByOneAtMost() {
    Counted counted =
        count(
            """
            #include <pthread.h>
            #include <sched.h>
            volatile int waiting, never;
            __attribute__((noinline)) void *stuck(void *unused) {
              for (int i = 0; i < 1000; i++) __asm__ volatile("stc");
              while (!never) waiting = 1;
              if (never > 1) __asm__ volatile("cmc");
              __asm__ volatile("clc");
              return 0;
            }
            int main(void) {
              pthread_t thread;
              pthread_create(&thread, 0, stuck, 0);
              while (!waiting) sched_yield();
            }
            """);

    assertThat(counted.executions("stuck", "stc")).isBetween(999L, 1001L);
    assertThat(counted.executions("stuck", "clc")).isBetween(0L, 1L);
    assertThat(counted.executions("stuck", "cmc")).isBetween(0L, 1L);
    assertThat(counted.countsOf("stuck").executions().values()).allMatch(count -> count >= 0);
    assertThat(counted.countsOf("stuck").edges().values()).allMatch(count -> count >= 0);
  }

  private Counted count(String source) {
    return Counted.of(TestProjects.single(folder, "main.c", source, "-O1"));
  }
}
