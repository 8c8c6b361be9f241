package dev.hotloop.tuning.search;

import dev.hotloop.core.build.Workshop;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.core.measure.Interval;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.store.Journal;
import dev.hotloop.core.text.Digest;
import dev.hotloop.tuning.features.FeatureReader;
import dev.hotloop.tuning.features.Features;
import dev.hotloop.tuning.model.Calibration;
import dev.hotloop.tuning.model.Example;
import dev.hotloop.tuning.model.Prediction;
import dev.hotloop.tuning.model.Predictor;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The predictor as it applies to one build, with all that the project's measurements have taught
 * it.
 */
final class Guide implements AutoCloseable {
  private static final int MOST_LESSONS = 400;

  /** A file's time cannot be told from the program's once it is a smaller part of it than this. */
  private static final double LEAST_FILE_RATIO = 0.03;

  /** A stored {@link Example}. */
  record Lesson(
      String id, String group, List<Float> baseline, List<Float> candidate, double logRatio) {
    Example example() {
      return new Example(group, unpack(baseline), unpack(candidate), logRatio);
    }
  }

  private final Predictor trained;
  private final FeatureReader reader;
  private final Kiln kiln;
  private final Aim aim;
  private final String setting;
  private final Job job;
  private final Journal<Lesson> journal;
  private final Map<String, Features> baselines = new ConcurrentHashMap<>();
  private final SequencedMap<String, Example> examples = new LinkedHashMap<>();
  private final Map<String, Lesson> unsaved = new LinkedHashMap<>();
  private @Nullable Predictor taught;

  /**
   * @param reader is closed with the guide
   * @param setting names the build and the workload
   */
  Guide(
      Workspace workspace,
      Predictor trained,
      FeatureReader reader,
      Kiln kiln,
      Aim aim,
      String setting,
      Job job) {
    this.trained = trained;
    this.reader = reader;
    this.kiln = kiln;
    this.aim = aim;
    this.setting = setting;
    this.job = job;
    journal =
        workspace
            .store()
            .journal("tuning/lessons/" + trained.platform() + "/" + Features.VERSION, Lesson.class);
    reload();
  }

  /** Takes in what other searches have stored. */
  synchronized void reload() {
    examples.clear();
    journal.latest(MOST_LESSONS).forEach(lesson -> examples.put(lesson.id(), lesson.example()));
    taught = null;
  }

  Predictor trained() {
    return trained;
  }

  synchronized boolean isTaught() {
    return !examples.isEmpty();
  }

  Features features(Candidate candidate) {
    Workshop.Draft draft = kiln.draft(candidate);
    try (var _ = MachineLock.working(job)) {
      return reader.read(draft.bitcode(), draft.remarks(), aim.hotnessOf(candidate.file()), job);
    }
  }

  Features baseline(String file) {
    return baselines.computeIfAbsent(file, _ -> features(Candidate.baseline(file)));
  }

  /** Of the file's own time. */
  Prediction predict(String file, Features candidate) {
    return predictor().predict(baseline(file), candidate);
  }

  /** Best first, each taken to be this many deviations slower than predicted. */
  List<Trial> rank(List<Ledger.Entry> entries, double deviations) {
    record Scored(Trial trial, double score) {}
    return entries.stream()
        .map(entry -> {
          Prediction prediction = predict(entry.trial().file(), unpack(entry.features()));
          return new Scored(
              entry.trial(), prediction.logRatio() + deviations * prediction.deviation());
        })
        .sorted(Comparator.comparingDouble(Scored::score))
        .map(Scored::trial)
        .toList();
  }

  /** Of the whole program, with each file changed as predicted. */
  Forecast forecast(Map<String, Prediction> byFile) {
    return new Forecast(
        speedup(byFile, 0),
        new Interval(speedup(byFile, Calibration.REACH), speedup(byFile, -Calibration.REACH)));
  }

  Forecast forecast(String file, Features candidate) {
    return forecast(Map.of(file, predict(file, candidate)));
  }

  /** Takes in a trial's measured speed-up, or forgets the trial if it has none any more. */
  void learn(Trial trial, Features features) {
    Features baseline = baseline(trial.file());
    String group = setting + "/" + trial.file();
    String id = new Digest().add(group).add(trial.optimization().toString()).hex();
    // Left untaught, a stopped run's neighbours would stay promising, and each costs the longest
    // wait.
    Double speedup =
        trial.status() == Trial.Status.STOPPED
            ? Double.valueOf(1 / Timekeeper.LIMIT)
            : trial.speedup();
    synchronized (this) {
      if (speedup != null) {
        double share = aim.share(trial.file());
        double ratio = Math.max(LEAST_FILE_RATIO, (1 / speedup - (1 - share)) / share);
        var lesson = new Lesson(id, group, pack(baseline), pack(features), Math.log(ratio));
        unsaved.put(id, lesson);
        examples.putLast(id, lesson.example());
        if (examples.size() > MOST_LESSONS) {
          examples.pollFirstEntry();
        }
      } else if (examples.remove(id) != null) {
        unsaved.remove(id);
        journal.remove(id);
      }
      taught = null;
    }
  }

  synchronized void save() {
    journal.put(unsaved);
    unsaved.clear();
  }

  @Override
  public void close() {
    reader.close();
  }

  static List<Float> pack(Features features) {
    float[] values = features.values();
    return IntStream.range(0, values.length).mapToObj(at -> values[at]).toList();
  }

  static Features unpack(List<Float> packed) {
    var values = new float[packed.size()];
    for (int at = 0; at < values.length; at++) {
      values[at] = packed.get(at);
    }
    return new Features(values);
  }

  private synchronized Predictor predictor() {
    if (taught == null) {
      taught = trained.taught(List.copyOf(examples.values()));
    }
    return taught;
  }

  private double speedup(Map<String, Prediction> byFile, double deviations) {
    double time = 1;
    for (var file : byFile.entrySet()) {
      Prediction prediction = file.getValue();
      time +=
          aim.share(file.getKey())
              * Math.expm1(prediction.logRatio() + deviations * prediction.deviation());
    }
    return 1 / Math.max(time, Double.MIN_NORMAL);
  }
}
