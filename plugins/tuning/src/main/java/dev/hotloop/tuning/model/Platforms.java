package dev.hotloop.tuning.model;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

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
        .map(device -> device.processor().cpu())
        .filter(cpu -> !cpu.equals("native"))
        .orElseGet(() -> host(workspace.toolchain(), job));
  }
}
