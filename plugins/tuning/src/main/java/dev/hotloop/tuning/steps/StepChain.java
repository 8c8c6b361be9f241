package dev.hotloop.tuning.steps;

import dev.hotloop.viewer.diff.model.CodeDiff;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Joins dumps into steps, each starting with the text that the one before it left. What changes
 * between two dumps becomes a step too, so that no change is charged to the wrong pass.
 */
final class StepChain {
  /** Ends every pipeline, so that the function is printed once more after the last real pass. */
  static final String END = "no-op-module";

  private final PassNames names;
  private final List<Step> steps = new ArrayList<>();

  /** Loop passes that changed their loop, since the whole function was last printed. */
  private final Set<String> unseen = new LinkedHashSet<>();

  private FunctionText now = FunctionText.GONE;

  /** The dump before the pass that is running. */
  private @Nullable Dump open;

  private boolean lastOnLoop;
  private boolean survived;
  private boolean merged;

  StepChain(PassNames names) {
    this.names = names;
  }

  void add(Dump dump) {
    String pass = names.of(dump.pass());
    FunctionText text = dump.text();
    if (!dump.after()) {
      if (text != null) {
        catchUp(text);
      }
      survived |= pass.equals(END) && text != null;
      open = dump;
      return;
    }
    Dump before = open;
    open = null;
    lastOnLoop = dump.onLoop();
    if (pass.equals(END)
        || dump.pass().matches("(RequireAnalysis|InvalidateAnalysis|BitcodeWriter).*")) {
      return;
    }
    // Rotation renames a loop, and the name that the pass found is the one in the text before it.
    String scope = (before != null && dump.onLoop() ? before : dump).scope();
    if (text != null) {
      unseen.add(pass);
      step(String.join(", ", unseen), unseen.size() > 1 ? "loops" : scope, text);
    } else if (!dump.onLoop()) {
      step(pass, scope, FunctionText.GONE);
    } else if (before != null && before.fingerprint() != dump.fingerprint()) {
      unseen.add(pass);
    } else if (unseen.isEmpty()) {
      step(pass, scope, now);
    }
  }

  /** The pipeline ran to its end. A function that is gone is not printed, not even as gone. */
  void finish() {
    if (!survived && !now.lines().isEmpty()) {
      step(running().orElse("inline"), open == null ? "" : open.scope(), FunctionText.GONE);
    }
  }

  List<Step> steps() {
    return List.copyOf(steps);
  }

  /** The pass that began and did not end. */
  Optional<String> running() {
    return Optional.ofNullable(open).map(dump -> names.of(dump.pass()));
  }

  /** Whether any step stands for more than one run of a loop pass. */
  boolean hasMerged() {
    return merged;
  }

  private void catchUp(FunctionText text) {
    if (now.lines().isEmpty() || now.equals(text)) {
      now = text;
      unseen.clear();
    } else if (!unseen.isEmpty()) {
      merged = true;
      step(String.join(", ", unseen), "loops", text);
    } else if (differ(now, text)) {
      // opt does not report the passes inside scop(…), nor those on other functions.
      boolean polly = pollyLines(text) > pollyLines(now);
      step(polly ? "polly" : lastOnLoop ? "loop passes" : "passes on other functions", "", text);
    } else {
      now = text;
    }
  }

  private void step(String pass, String scope, FunctionText after) {
    if (!now.lines().isEmpty()) {
      steps.add(new Step(steps.size() + 1, pass, scope, now, after, differ(now, after)));
    }
    now = after;
    unseen.clear();
  }

  private static long pollyLines(FunctionText text) {
    return text.lines().stream().filter(line -> line.startsWith("polly.")).count();
  }

  private static boolean differ(FunctionText before, FunctionText after) {
    return !before.equals(after)
        && (before.instructions() != after.instructions()
            || !CodeDiff.of(before.listings(""), after.listings("")).isSame());
  }
}
