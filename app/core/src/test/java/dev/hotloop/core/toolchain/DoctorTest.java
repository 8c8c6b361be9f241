package dev.hotloop.core.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.text.Json;
import dev.hotloop.core.toolchain.Check.Status;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class DoctorTest {
  private final MockSystem system;

  DoctorTest(@TempDir Path folder) {
    system = new MockSystem(folder);
  }

  private Diagnosis examine() {
    return new Doctor(Map.of("PATH", system.root() + "/bin"), system.host()).examine(Job.silent());
  }

  private static Check check(Diagnosis diagnosis, String name) {
    return diagnosis.checks().stream()
        .filter(check -> check.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void theRealLlvmPassesEveryTrial() {
    assertThat(new LlvmChecks(TestProjects.TOOLCHAIN, Job.silent()).all())
        .allSatisfy(check -> assertThat(check.status()).as(check.toString()).isEqualTo(Status.OK))
        .extracting(Check::name)
        .contains(
            "clang",
            "ld.lld",
            "libLLVM",
            "libclang",
            "BOLT runtime",
            "Polly",
            "OpenMP",
            "C++ library");
  }

  @Test
  void anEmptyMachineGetsAWholeReportWithFixes() {
    Diagnosis diagnosis = examine();

    assertThat(diagnosis.ready()).isFalse();
    assertThat(diagnosis.text())
        .contains(
            "clang-19 llvm-19 lld-19",
            "install linux-perf",
            "install valgrind",
            "DISPLAY is not set",
            "fonts-dejavu-core");
    JsonNode json = Json.MAPPER.valueToTree(diagnosis);
    assertThat(json.propertyNames()).containsExactly("ready", "version", "llvm", "checks");
    assertThat(json.at("/checks/1").propertyNames())
        .containsExactly("name", "status", "required", "detail", "fix");
    assertThat(json.at("/checks/1/status").asString()).isEqualTo("missing");
  }

  @Test
  void whatIsOptionalDoesNotCountAgainstBeingReady() {
    system.llvm("usr/lib/llvm-21", "21.1.0", Tool.MCA, Tool.BOLT);
    assertThat(examine().checks())
        .filteredOn(Check::blocks)
        .map(Check::name)
        .containsExactly("libLLVM");
    assertThat(check(examine(), "BOLT runtime").fix()).contains("libbolt-21-dev");

    system.file("usr/lib/llvm-21/lib/libLLVM.so", "");
    assertThat(examine().ready()).isTrue();
  }

  @Test
  void aFailedTrialQuotesTheCompiler() {
    system.llvm("usr/lib/llvm-21", "21.1.0");
    system.program(
        "usr/lib/llvm-21/bin/clang",
        "case $* in *omp.h*) echo \"<built-in>:1:10: fatal error: 'omp.h' file not found\" >&2; exit 1; esac");

    assertThat(check(examine(), "OpenMP"))
        .isEqualTo(
            Check.missing(
                "OpenMP",
                "'omp.h' file not found",
                "Install it: sudo apt-get install libomp-21-dev"));
  }

  @Test
  void ubuntuHasItsOwnPackageForPerf() {
    system.file("etc/os-release", "ID=linuxmint\nID_LIKE=\"ubuntu debian\"\n");

    assertThat(check(examine(), "perf").fix()).endsWith("linux-tools-generic");
  }

  @Test
  void tellsTheKernelsRefusalFromAContainers() {
    system.program(
        "bin/perf",
        "printf 'Error:\\nNo permission to enable cpu-clock:u event.\\n' >&2; exit 255");
    system.file("proc/sys/kernel/perf_event_paranoid", "4\n");
    Check byKernel = check(examine(), "perf");
    assertThat(byKernel.status()).isEqualTo(Status.UNUSABLE);
    assertThat(byKernel.fix()).contains("sysctl kernel.perf_event_paranoid=2");

    system.file("proc/sys/kernel/perf_event_paranoid", "2\n");
    Check byContainer = check(examine(), "perf");
    assertThat(byContainer.detail()).isEqualTo("No permission to enable cpu-clock:u event.");
    assertThat(byContainer.fix()).contains("PERFMON");
  }

  @Test
  void countersMustCountSomething() {
    assertThat(counters("184302;;cycles:u;512;100.00;;")).isEqualTo(Status.OK);
    assertThat(
            counters(
                "<not counted>;;cpu_atom/cycles/u;0;0.00;;\n184302;;cpu_core/cycles/u;512;100.00;;"))
        .isEqualTo(Status.OK);
    assertThat(counters("0;;cycles:u;512;100.00;;")).isEqualTo(Status.MISSING);
    assertThat(counters("<not supported>;;cycles:u;0;100.00;;")).isEqualTo(Status.MISSING);
  }

  private Status counters(String printed) {
    system.program("bin/perf", "echo '" + printed + "' >&2");
    return check(examine(), "hardware counters").status();
  }
}
