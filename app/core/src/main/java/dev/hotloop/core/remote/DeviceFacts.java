package dev.hotloop.core.remote;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Installation;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.ProcessResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a device says of itself.
 *
 * @param store the folder in which Hotloop works there
 * @param caches the kernel's files on the first core's caches, by their paths below that folder
 */
record DeviceFacts(String store, String triple, String cpu, Map<String, String> caches) {
  private static final String PART = "hotloop-part";

  /**
   * On one line, for login shells that allow no other. It also clears away what has lain unused for
   * two weeks.
   */
  private static final String SCRIPT =
      String.join(
          "; ",
          "store=\"${XDG_CACHE_HOME:-$HOME/.cache}/hotloop/device\"",
          "mkdir -p \"$store/files\" || exit",
          "find \"$store/files\" -type f -mtime +14 -exec rm -f {} +",
          "find \"$store\" -maxdepth 1 -name \"session-*\" -mtime +14 -exec rm -rf {} +",
          "echo",
          "echo " + PART,
          "echo \"$store\"",
          "uname -m",
          "echo " + PART,
          "cat /proc/cpuinfo",
          "echo " + PART,
          "cd /sys/devices/system/cpu/cpu0/cache && grep . index*/type index*/size index*/ways_of_associativity index*/coherency_line_size",
          "true");

  /** By the part numbers of Arm's own cores. */
  private static final Map<String, String> ARM_CORES =
      Map.ofEntries(
          Map.entry("0xd03", "cortex-a53"),
          Map.entry("0xd04", "cortex-a35"),
          Map.entry("0xd05", "cortex-a55"),
          Map.entry("0xd07", "cortex-a57"),
          Map.entry("0xd08", "cortex-a72"),
          Map.entry("0xd09", "cortex-a73"),
          Map.entry("0xd0a", "cortex-a75"),
          Map.entry("0xd0b", "cortex-a76"),
          Map.entry("0xd0c", "neoverse-n1"),
          Map.entry("0xd0d", "cortex-a77"),
          Map.entry("0xd40", "neoverse-v1"),
          Map.entry("0xd41", "cortex-a78"),
          Map.entry("0xd49", "neoverse-n2"),
          Map.entry("0xd4f", "neoverse-v2"));

  /** What x86-64-v2, v3 and v4 each add, by the kernel's names. */
  private static final List<List<String>> X86_LEVELS =
      List.of(
          List.of("cx16", "lahf_lm", "popcnt", "sse4_1", "sse4_2", "ssse3"),
          List.of("avx", "avx2", "bmi1", "bmi2", "f16c", "fma", "abm", "movbe", "xsave"),
          List.of("avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl"));

  static DeviceFacts ask(SshClient client, Job job) {
    ProcessResult result =
        client.require(
            client.there("sh", "-c", SCRIPT),
            "Could not make a folder on " + client.destination() + ".",
            job);
    List<String> parts = List.of(result.stdout().split("(?m)^" + PART + "\n", -1));
    if (parts.size() != 4 || parts.get(1).lines().count() != 2) {
      throw new HotloopException(
          HotloopException.Kind.PROGRAM_FAILED,
          client.destination() + " did not describe itself.",
          result.stdout() + result.stderr(),
          "It must run Linux, and let you run commands.");
    }
    List<String> system = parts.get(1).lines().toList();
    Map<String, String> caches =
        parts
            .get(3)
            .lines()
            .filter(line -> line.matches("index\\d+/\\w+:.*"))
            .collect(
                Collectors.toMap(
                    line -> line.replaceFirst(":.*", ""),
                    line -> line.replaceFirst(".*?:", ""),
                    (first, _) -> first));
    String architecture = system.getLast();
    return new DeviceFacts(
        system.getFirst(),
        architecture + (architecture.startsWith("arm") ? "-linux-gnueabihf" : "-linux-gnu"),
        cpu(
            architecture,
            parts.get(2),
            String.join("\n", SourceText.lines(Path.of("/proc/cpuinfo")))),
        caches);
  }

  /** Never one with instructions that a core of the device lacks. */
  static String cpu(String architecture, String cpuInfo, String ownCpuInfo) {
    List<String> marks =
        List.of(
            "vendor_id", "cpu family", "model", "flags", "CPU implementer", "CPU part", "Features");
    if (architecture.equals(Installation.ARCHITECTURE)
        && marks.stream()
            .allMatch(mark -> values(cpuInfo, mark).equals(values(ownCpuInfo, mark)))) {
      return "native";
    }
    if (architecture.equals("x86_64")) {
      long levels =
          X86_LEVELS.stream()
              .takeWhile(needed ->
                  !values(cpuInfo, "flags").isEmpty()
                      && values(cpuInfo, "flags").stream()
                          .allMatch(flags -> List.of(flags.split(" ", -1)).containsAll(needed)))
              .count();
      return levels == 0 ? "x86-64" : "x86-64-v" + (levels + 1);
    }
    Set<String> cores = values(cpuInfo, "CPU part");
    return architecture.equals("aarch64")
            && values(cpuInfo, "CPU implementer").equals(Set.of("0x41"))
            && cores.size() == 1
        ? ARM_CORES.getOrDefault(cores.iterator().next(), Processor.GENERIC)
        : Processor.GENERIC;
  }

  private static Set<String> values(String cpuInfo, String key) {
    return cpuInfo
        .lines()
        .filter(line -> line.replaceFirst(":.*", "").strip().equals(key))
        .map(line -> line.replaceFirst(".*?:", "").strip())
        .collect(Collectors.toSet());
  }
}
