package dev.hotloop.core.remote;

import dev.hotloop.core.Installation;
import dev.hotloop.core.io.SourceText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * What a device says of itself.
 *
 * @param caches the kernel's files on the first core's caches, by their paths below that folder
 */
record DeviceFacts(String cpu, boolean unlikeCores, Map<String, String> caches) {
  private static final String SCRIPT =
      "sort -u /proc/cpuinfo; cd /sys/devices/system/cpu/cpu0/cache && grep . index*/type index*/size index*/ways_of_associativity index*/coherency_line_size";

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

  static DeviceFacts ask(Mirror mirror, String architecture) throws IOException {
    String answer = mirror.run(Path.of("/"), Map.of(), List.of("sh", "-c", SCRIPT));
    return new DeviceFacts(
        cpu(architecture, answer, String.join("\n", SourceText.lines(Path.of("/proc/cpuinfo")))),
        values(answer, "CPU part").size() > 1,
        answer
            .lines()
            .filter(line -> line.matches("index\\d+/\\w+:.*"))
            .collect(
                Collectors.toMap(
                    line -> line.replaceFirst(":.*", ""),
                    line -> line.replaceFirst(".*?:", ""),
                    (first, _) -> first)));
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
        ? Optional.ofNullable(ARM_CORES.get(cores.iterator().next()))
            .map(core -> core + absentExtensions(cpuInfo))
            .orElse(Processor.GENERIC)
        : Processor.GENERIC;
  }

  /** LLVM gives a core its optional extensions, which a Raspberry Pi or a hypervisor leaves out. */
  private static String absentExtensions(String cpuInfo) {
    Set<String> features = values(cpuInfo, "Features");
    Predicate<String> lacks =
        feature ->
            features.stream().anyMatch(line -> !List.of(line.split(" ", -1)).contains(feature));
    return (lacks.test("aes") ? "+nocrypto" : "")
        + (lacks.test("sve")
                && values(cpuInfo, "CPU part").stream().anyMatch(part -> part.matches("0xd4[09f]"))
            ? "+nosve"
            : "");
  }

  private static Set<String> values(String cpuInfo, String key) {
    return cpuInfo
        .lines()
        .filter(line -> line.replaceFirst(":.*", "").strip().equals(key))
        .map(line -> line.replaceFirst(".*?:", "").strip())
        .collect(Collectors.toSet());
  }
}
