package dev.hotloop.tuning.train.collect;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Referee;
import dev.hotloop.core.project.Project;
import dev.hotloop.tuning.train.ProgramRuns;
import java.nio.file.Path;
import java.util.List;

/** Where training programs get their times. Thread-safe. */
public interface Bench {

  /** One build's seconds, or its failure as a {@link ProgramRuns.Row} names it. */
  record Label(double seconds, String failure) {
    static Label of(Referee.Outcome outcome) {
      return switch (outcome) {
        case Referee.Timed(double seconds) -> new Label(seconds, "");
        case Referee.Wrong _ -> new Label(0, "wrong");
        case Referee.Crashed _ -> new Label(0, "crashed");
        case Referee.Stopped _ -> new Label(0, "stopped");
      };
    }
  }

  record Times(double baseline, List<Label> labels) {}

  String platform();

  /** A program's flags, as they must be for this platform. */
  List<String> flags(List<String> own);

  Times time(Project project, Build baseline, List<Path> executables, Job job);
}
