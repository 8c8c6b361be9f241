package dev.hotloop.core.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.project.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The runs that one start of a task finished, judged by its own baseline.
 *
 * @param outcomes by the programs' numbers
 */
record BatchAttempt(double baselineSeconds, Map<Integer, List<Referee.Outcome>> outcomes) {
  private static final Pattern LINE = Pattern.compile("(\\d+) (\\d+) (\\w+ \\d+ \\d+ \\d+)\n");

  /**
   * Empty if it did not get as far as a trial.
   *
   * @throws HotloopException if the baseline fails there, or varies
   */
  static Optional<BatchAttempt> read(Path folder, Project project, Job job) {
    Path list = folder.resolve("runs");
    List<MatchResult> lines =
        LINE.matcher(Files.exists(list) ? new String(SourceText.read(list).bytes(), UTF_8) : "")
            .results()
            .toList();
    if (lines.isEmpty()) {
      return Optional.empty();
    }
    var checker = new OutputChecker(project);
    Command command =
        Command.of(List.of(project.name()))
            .with(project.run().args())
            .limitedTo(project.run().timeout());
    Run expected = requireSound(run(lines.getFirst(), command, folder));
    var baselines = new ArrayList<Double>();
    var outcomes = new HashMap<Integer, List<Referee.Outcome>>();
    for (MatchResult line : lines.subList(1, lines.size())) {
      Run run = run(line, command, folder);
      int program = Integer.parseInt(line.group(2));
      if (program > 0) {
        outcomes
            .computeIfAbsent(program, _ -> new ArrayList<>())
            .add(Referee.judge(checker, expected, run, job));
        continue;
      }
      Optional<Difference> difference = checker.firstDifference(expected, requireSound(run), job);
      if (difference.isPresent()) {
        throw new VaryingOutput(checker, expected, run, job).failure(difference.get());
      }
      baselines.add(run.seconds());
    }
    return outcomes.isEmpty()
        ? Optional.empty()
        : Optional.of(new BatchAttempt(Timing.median(baselines), outcomes));
  }

  private static Run run(MatchResult line, Command command, Path folder) {
    Path own = folder.resolve(line.group(1));
    return Runner.parse(line.group(3), command, Files.isDirectory(own) ? own : folder.resolve("0"));
  }

  private static Run requireSound(Run baseline) {
    if (!baseline.completed()) {
      throw new HotloopException(
          HotloopException.Kind.PROGRAM_FAILED,
          "On one of the nodes the baseline " + baseline.ending() + ".",
          baseline.errorOutput(),
          "If the nodes differ, give the target a `cpu` that all of them have, or a --constraint among its `options`.");
    }
    return DeviceMeasurer.requireLoaded(baseline, "One of the nodes");
  }
}
