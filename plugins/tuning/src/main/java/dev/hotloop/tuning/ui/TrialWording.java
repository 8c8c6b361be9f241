package dev.hotloop.tuning.ui;

import dev.hotloop.core.text.Formats;
import dev.hotloop.tuning.search.Forecast;
import dev.hotloop.tuning.search.HotFile;
import dev.hotloop.tuning.search.Trial;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** How trials are put into words. */
final class TrialWording {
  private TrialWording() {}

  static String changes(Trial trial) {
    return trial.changes().isEmpty() ? "O3 unchanged" : String.join(", ", trial.changes());
  }

  /** As in "2.10× (1.52 to 2.91)". */
  static String forecast(@Nullable Forecast forecast) {
    return forecast == null
        ? Formats.UNKNOWN
        : Formats.times(forecast.speedup())
            + " ("
            + Formats.ratio(forecast.interval().low())
            + " to "
            + Formats.ratio(forecast.interval().high())
            + ")";
  }

  /** The mark says that single runs are a guide, and no verdict. */
  static String measured(Trial trial) {
    return trial.speedup() == null ? Formats.UNKNOWN : "~" + Formats.times(trial.speedup());
  }

  static String status(Trial trial) {
    String status =
        switch (trial.status()) {
          case PREDICTED -> "not run";
          case MEASURED -> count(trial.speedups().size(), "run");
          case DUPLICATE -> "duplicate";
          case BUILD_FAILED -> "build failed";
          case CRASHED -> "crashed";
          case STOPPED -> "stopped";
          case WRONG -> "wrong output";
        };
    return trial.detail().isBlank() ? status : status + ": " + trial.detail();
  }

  static boolean isRuledOut(Trial trial) {
    return switch (trial.status()) {
      case PREDICTED, MEASURED, DUPLICATE -> false;
      case BUILD_FAILED, CRASHED, STOPPED, WRONG -> true;
    };
  }

  /** As in "412 variants, 37 measured, 5 ruled out". */
  static String tally(List<Trial> trials) {
    long measured = trials.stream().filter(trial -> trial.speedup() != null).count();
    long ruledOut = trials.stream().filter(TrialWording::isRuledOut).count();
    return count(trials.size(), "variant")
        + ", "
        + (measured == 0 ? "none" : Formats.exact(measured))
        + " measured"
        + (ruledOut == 0 ? "" : ", " + Formats.exact(ruledOut) + " ruled out");
  }

  /** As in "main.c (93.0% of the time), util.c (5.1%)". */
  static String files(List<HotFile> files) {
    var parts = new StringJoiner(", ");
    for (HotFile hot : files) {
      String of = parts.length() == 0 ? " of the time)" : ")";
      parts.add(hot.file() + (hot.share() == null ? "" : " (" + Formats.percent(hot.share()) + of));
    }
    return parts.toString();
  }

  static String count(int count, String noun) {
    return Formats.exact((long) count) + " " + noun + (count == 1 ? "" : "s");
  }
}
