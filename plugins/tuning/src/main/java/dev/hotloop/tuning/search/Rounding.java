package dev.hotloop.tuning.search;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Workshop;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Refuses lists that may change the last bits of a sum, which printed digits can hide. AArch64
 * fuses a multiplication with the addition after it, but not once the vectoriser has made an
 * in-order reduction of them.
 */
final class Rounding {
  private static final Pattern IN_ORDER_SUM =
      Pattern.compile("call (?:contract )?\\w+ @llvm\\.vector\\.reduce\\.fadd\\.(\\w+)");

  private static final Pattern FUNCTION = Pattern.compile("(?ms)^define .*?^}");

  private final Toolchain toolchain;
  private final Map<String, List<String>> baselines = new ConcurrentHashMap<>();

  private Rounding(Toolchain toolchain) {
    this.toolchain = toolchain;
  }

  /** Empty for other processors, and where the project allows a difference. */
  static Optional<Rounding> of(Workspace workspace) {
    return workspace.architecture().equals("aarch64")
            && workspace.project().check().tolerance() == 0
        ? Optional.of(new Rounding(workspace.toolchain()))
        : Optional.empty();
  }

  /** Throws unless it vectorises as many such sums as the baseline does, and as widely. */
  void require(Workshop.Draft draft, Workshop.Draft baseline, Job job) {
    if (!sums(draft, job)
        .equals(baselines.computeIfAbsent(draft.file(), _ -> sums(baseline, job)))) {
      throw new HotloopException(
          HotloopException.Kind.PROGRAM_FAILED,
          "It vectorises other sums than the baseline, which changes their last bits on AArch64.",
          "",
          "A `tolerance` under [check] permits that.");
    }
  }

  private List<String> sums(Workshop.Draft draft, Job job) {
    String ir =
        Processes.run(toolchain.command(Tool.OPT, "-S", draft.bitcode().toString()), job)
            .orFail(
                HotloopException.Kind.PROGRAM_FAILED,
                "The IR of " + draft.file() + " could not be read.",
                "")
            .stdout();
    return FUNCTION.matcher(ir).results().flatMap(function -> sums(function.group())).toList();
  }

  /** Polly keeps the old loops as a fallback, so their sums say nothing of the loops that run. */
  private static Stream<String> sums(String function) {
    String maker = function.contains("%polly.") ? "Polly's " : "";
    return IN_ORDER_SUM.matcher(function).results().map(call -> maker + call.group(1));
  }
}
