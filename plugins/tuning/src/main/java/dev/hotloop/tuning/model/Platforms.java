package dev.hotloop.tuning.model;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.remote.Device;
import dev.hotloop.core.remote.Processor;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A platform is a processor, by LLVM's name for it. */
public final class Platforms {
  private static final Pattern HOST = Pattern.compile("Host CPU: (\\w[\\w.-]*)");
  private static final Map<Path, String> HOSTS = new ConcurrentHashMap<>();

  private Platforms() {}

  /** This machine's, as in "znver3"; "generic" if LLVM does not recognise the processor. */
  public static String host(Toolchain toolchain, Job job) {
    return HOSTS.computeIfAbsent(
        toolchain.llvmHome(),
        _ -> {
          Matcher named =
              HOST.matcher(Processes.run(toolchain.command(Tool.OPT, "--version"), job).stdout());
          return named.find() ? named.group(1) : "generic";
        });
  }

  /** That of the machine on which a workspace measures. */
  public static String of(Workspace workspace, Job job) {
    return workspace
        .device()
        .map(device -> of(device, workspace.toolchain(), job))
        .orElseGet(() -> host(workspace.toolchain(), job));
  }

  public static String of(Device device, Toolchain toolchain, Job job) {
    Processor processor = device.processor();
    String cpu = processor.cpu().replaceFirst("\\+.*", "");
    if (cpu.equals("native")) {
      return host(toolchain, job);
    }
    // Such a name fits many processors, whose measurements must not be mixed.
    return cpu.matches(Processor.GENERIC + "|x86-64.*") ? cpu + "@" + device.target().name() : cpu;
  }

  /** A target that describes the processor; empty if LLVM knows none of that name. */
  public static Optional<Target> target(String platform, Toolchain toolchain, Job job) {
    return Stream.of("x86_64", "aarch64")
        .map(Processor::triple)
        .filter(triple ->
            Processes.run(
                    toolchain.command(Tool.CLANG, "--target=" + triple, "-print-supported-cpus"),
                    job)
                .stderr()
                .lines()
                .anyMatch(line -> line.equals("\t" + platform)))
        .findFirst()
        .map(triple -> new Target(platform, null, triple, platform));
  }
}
