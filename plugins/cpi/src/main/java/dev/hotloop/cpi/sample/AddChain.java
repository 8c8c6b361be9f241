package dev.hotloop.cpi.sample;

import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.core.measure.DeviceMeasurer;
import dev.hotloop.core.measure.Launch;
import dev.hotloop.core.measure.Run;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.toolchain.NativeProgram;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.hipparchus.stat.StatUtils;

/**
 * A program whose cycles are known: a chain of dependent additions. It tells whether a counter can
 * be trusted, and how fast the clock runs. It runs under the same sampling as the user's program,
 * so that the time which the interrupts take is left out of both.
 */
final class AddChain {
  /** A stretch of the chain, short enough that most of them run undisturbed. */
  record Slice(long cycles, long nanoseconds) {}

  private static final Pattern SLICE = Pattern.compile("(\\d+) (\\d+)");

  private final Workspace workspace;
  private final Path executable;

  AddChain(Workspace workspace, Job job) {
    this.workspace = workspace;
    executable = workspace.helper(new NativeProgram(AddChain.class, "add-chain"), job);
  }

  Path executable() {
    return executable;
  }

  /** Runs the chain behind a wrapper, which may be empty. There are no slices if it fails. */
  List<Slice> run(List<String> wrapper, Job job) {
    return SLICE
        .matcher(output(wrapper, job))
        .results()
        .map(found -> new Slice(Long.parseLong(found.group(1)), Long.parseLong(found.group(2))))
        .toList();
  }

  private String output(List<String> wrapper, Job job) {
    if (workspace.device().isPresent()) {
      try (Run run =
          new DeviceMeasurer(workspace.project(), workspace.device().get())
              .run(new Launch(executable, wrapper, Map.of(), 1), job)) {
        return String.join("\n", SourceText.lines(run.stdout()));
      }
    }
    try (var _ = MachineLock.timing(job)) {
      return Processes.run(Command.of(wrapper).with(executable.toString()), job).stdout();
    }
  }

  /** Whether samples of the cycle counter add up to the chain's cycles, as a live one's do. */
  static boolean accountsFor(Hits samples, List<Slice> slices) {
    return !slices.isEmpty()
        && samples.weight() >= 0.8 * slices.stream().mapToLong(Slice::cycles).sum();
  }

  /**
   * Cycles per second. A neighbour or a slow start can only stretch a slice, so the fast ones tell.
   */
  static double clockHz(List<Slice> slices) {
    return StatUtils.percentile(
        slices.stream().mapToDouble(slice -> 1e9 * slice.cycles() / slice.nanoseconds()).toArray(),
        80);
  }
}
