package dev.hotloop.tuning.model;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.tuning.features.Features;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Predicts a candidate's time from its features. Immutable and thread-safe. */
public final class Predictor {
  private static final int PORTFOLIO_SIZE = 24;

  /** Teaching takes time in the cube of this. */
  private static final int MOST_LESSONS = 300;

  /** How much less sure the shared output is than a platform's own. An assumption. */
  private static final double FOREIGN_DOUBT = 1.5;

  /** The noise of a measurement of the same code under an earlier workload. */
  private static final double EARLIER_NOISE = 0.15;

  /** The networks, made ready for one baseline. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Subject(Ensemble ensemble, float[] standardised) {}

  private final Model model;
  private final String platform;
  private final Provenance labels;
  private final List<String> notes;
  private final int[] columns;
  private final Map<Features, Subject> taughtSubjects;
  private final @Nullable Correction correction;

  private Predictor(
      Model model,
      String platform,
      Provenance labels,
      List<String> notes,
      int[] columns,
      Map<Features, Subject> taughtSubjects,
      @Nullable Correction correction) {
    this.model = model;
    this.platform = platform;
    this.labels = labels;
    this.notes = notes;
    this.columns = columns;
    this.taughtSubjects = taughtSubjects;
    this.correction = correction;
  }

  /**
   * The user's own model if there is one that fits, or else a shipped one.
   *
   * @param platform null for that of the machine on which the workspace measures
   */
  public static Predictor load(Workspace workspace, @Nullable String platform, Job job) {
    return load(
        ModelShelf.users(), workspace.toolchain(), platform, Platforms.of(workspace, job), job);
  }

  /** The platform at hand need not be known to any model; one that is named must. */
  public static Predictor load(
      ModelShelf shelf, Toolchain toolchain, @Nullable String named, String atHand, Job job) {
    var notes = new ArrayList<String>();
    String platform = named == null ? atHand : named;
    Optional<ModelShelf.Choice> present = shelf.choose(platform, notes::add);
    if (present.isEmpty()) {
      notes.add(
          "The shipped model is missing or does not fit, so predictions are the static estimate alone. Run `hotloop train`.");
      return of(Model.untrained(platform), platform, notes);
    }
    Model model = present.get().model();
    if (present.get().labels() == Provenance.SIMULATED) {
      notes.add(
          "The predictor knows "
              + platform
              + " from a simulation only. `hotloop train --target NAME` adapts it to a real device.");
    }
    if (!model.platforms().contains(platform)) {
      if (!platform.equals(atHand)) {
        throw HotloopException.badInput(
            "The predictor does not know the platform " + platform + ".",
            "It knows "
                + String.join(", ", shelf.platforms())
                + ". `hotloop train --collect` adds the machine that it runs on, and `hotloop train --target NAME` a device.");
      }
      boolean here = platform.equals(Platforms.host(toolchain, job));
      notes.add(
          "The predictor was trained on "
              + String.join(", ", model.platforms())
              + ", not on "
              + (here ? "this machine's " : "the target's ")
              + platform
              + ", so it is less sure."
              + (here
                  ? " `hotloop train --collect` adds this machine."
                  : " `hotloop train --target NAME` adapts it."));
    }
    if (!model.llvmMajors().contains(String.valueOf(toolchain.llvmMajor()))) {
      notes.add(
          "The predictor was trained with LLVM "
              + String.join(" and ", model.llvmMajors())
              + ", and this is LLVM "
              + toolchain.llvmMajor()
              + ". `hotloop train --collect` measures with it.");
    }
    return of(model, platform, present.get().labels(), notes);
  }

  /** For a model that fits. A platform without an output gets the shared one. */
  public static Predictor of(Model model, String platform, List<String> notes) {
    return of(model, platform, Provenance.MEASURED, notes);
  }

  private static Predictor of(Model model, String platform, Provenance labels, List<String> notes) {
    int[] columns = model.featureNames().stream().mapToInt(Features.NAMES::indexOf).toArray();
    return new Predictor(model, platform, labels, List.copyOf(notes), columns, Map.of(), null);
  }

  public String platform() {
    return platform;
  }

  /** Whether the times that it has learned were measured or simulated. */
  public Provenance labels() {
    return labels;
  }

  /** False where other platforms' outputs stand in for its own. */
  public boolean knowsItsPlatform() {
    return model.platforms().contains(platform);
  }

  /** What the user should know about the model in use. */
  public List<String> notes() {
    return notes;
  }

  /**
   * For equal features the ratio is exactly 0, but not the deviation: the code may still differ.
   */
  public Prediction predict(Features baseline, Features candidate) {
    Subject subject =
        Objects.requireNonNullElseGet(taughtSubjects.get(baseline), () -> subject(baseline));
    Correction.Point point = point(subject, candidate);
    return correction == null || baseline.equals(candidate)
        ? new Prediction(point.view().logRatio(), point.deviation())
        : correction.correct(point);
  }

  /**
   * The loaded model, corrected by these measurements in place of any that it was taught before.
   *
   * @param examples oldest first. Of very many, the fastest and the latest count
   */
  public Predictor taught(List<Example> examples) {
    List<Example> kept = mostTelling(examples);
    var latestGroups = new HashMap<Features, String>();
    kept.forEach(example -> latestGroups.put(example.baseline(), example.group()));
    var subjects = new HashMap<Features, Subject>();
    var lessons = new ArrayList<Correction.Lesson>();
    for (Example example : kept) {
      Subject subject = subjects.computeIfAbsent(example.baseline(), this::subject);
      boolean current = example.group().equals(latestGroups.get(example.baseline()));
      lessons.add(
          new Correction.Lesson(
              point(subject, example.candidate()),
              example.logRatio(),
              current ? Correction.NOISE : EARLIER_NOISE));
    }
    return new Predictor(
        model,
        platform,
        labels,
        notes,
        columns,
        subjects,
        lessons.isEmpty() ? null : new Correction(lessons));
  }

  /** Candidates from the training data to try first: the best first, and unlike each other. */
  public List<Optimization> portfolio(Features baseline) {
    return portfolio(baseline, _ -> true);
  }

  /** The same out of some candidates only, such as those without Polly. */
  public List<Optimization> portfolio(Features baseline, Predicate<Optimization> allowed) {
    return model
        .portfolio()
        .choose(model.inputs().standardised(values(baseline)), PORTFOLIO_SIZE, allowed);
  }

  private static List<Example> mostTelling(List<Example> examples) {
    List<Example> usable =
        examples.stream()
            .filter(example ->
                Double.isFinite(example.logRatio())
                    && !example.baseline().equals(example.candidate()))
            .toList();
    var kept = new TreeSet<Integer>();
    IntStream.range(0, usable.size())
        .boxed()
        .sorted(Comparator.comparingDouble(at -> usable.get(at).logRatio()))
        .limit(MOST_LESSONS / 3)
        .forEach(kept::add);
    for (int at = usable.size() - 1; at >= 0 && kept.size() < MOST_LESSONS; at--) {
      kept.add(at);
    }
    return kept.stream().map(usable::get).toList();
  }

  private Subject subject(Features baseline) {
    float[] values = values(baseline);
    int output =
        model.platforms().contains(platform) ? model.platforms().indexOf(platform) : Network.SHARED;
    return new Subject(
        new Ensemble(model.inputs(), model.networks(), output, values),
        model.inputs().standardised(values));
  }

  private Correction.Point point(Subject subject, Features candidate) {
    Model.View view = subject.ensemble().view(values(candidate));
    double doubt = model.platforms().contains(platform) ? 1 : FOREIGN_DOUBT;
    return new Correction.Point(
        subject.standardised(), view, doubt * model.calibration().deviation(view));
  }

  private float[] values(Features features) {
    float[] all = features.values();
    float[] read = new float[columns.length];
    for (int at = 0; at < read.length; at++) {
      read[at] = all[columns[at]];
    }
    return read;
  }
}
