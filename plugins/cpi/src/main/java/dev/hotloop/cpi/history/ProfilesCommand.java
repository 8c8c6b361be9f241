package dev.hotloop.cpi.history;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.store.Store;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.cpi.ProfiledCode;
import dev.hotloop.cpi.export.ExportOptions;
import dev.hotloop.cpi.report.ProfileJson;
import dev.hotloop.cpi.report.ProfileText;
import dev.hotloop.cpi.view.FrameTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "profiles",
    footer = {"", "Example:", "  hotloop profiles ."},
    description = "List, show, export or subtract stored profiles, without running anything.")
public final class ProfilesCommand implements ProjectCommand {
  private static final int ROWS_IN_TEXT = 10;
  private static final double LEAST_SHARE_IN_TEXT = 0.005;

  @Option(
      names = "--show",
      paramLabel = "NUMBER",
      description =
          "Show this profile: its number, latest or previous. The other options take the latest by default.")
  private @Nullable String shown;

  @Option(
      names = "--diff",
      arity = "2",
      paramLabel = "NUMBER",
      description =
          "Show how time moved from the first profile to the second, by loop and function.")
  private List<String> subtracted = new ArrayList<>();

  @Option(names = "--calls", description = "Show the tree of calls and loops.")
  private boolean calls;

  @Option(
      names = "--flow",
      paramLabel = "FUNCTION",
      description = "Show a function's blocks and edges, with their counts.")
  private @Nullable String function;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "Show the first N rows of each table (default: 10 in text, all in JSON).")
  private @Nullable Integer top;

  @Option(
      names = "--raw",
      description = "List lines and instructions as sampled, without correcting the skid.")
  private boolean raw;

  @Mixin private final ExportOptions exports = new ExportOptions();

  private record Printed(String text, Object json) implements Report {}

  @Override
  public Report run(Workspace workspace, Job job) {
    check();
    Store store = workspace.store();
    StoredProfiles stored = StoredProfiles.in(store);
    if (!subtracted.isEmpty()) {
      return difference(
          store, stored.named(subtracted.get(0)), stored.named(subtracted.get(1)), job);
    }
    if (!asksForOne()) {
      return new ProfileList(stored);
    }
    StoredResult entry = stored.named(Objects.requireNonNullElse(shown, "latest"));
    job.progress("Reading " + entry.title());
    ProfiledCode result = ProfiledCode.load(store, entry);
    exports.write(result, job);
    if (calls) {
      return new CallsReport(FrameTree.withLoops(result.profile()), LEAST_SHARE_IN_TEXT);
    }
    if (function != null) {
      return FlowReport.of(result.profile(), function);
    }
    return new Printed(
        ProfileText.of(result, workspace.project(), rows(ROWS_IN_TEXT), raw),
        ProfileJson.of(result, rows(Integer.MAX_VALUE)));
  }

  private Report difference(Store store, StoredResult a, StoredResult b, Job job) {
    job.progress("Reading the two profiles");
    ProfileDifference difference =
        ProfileDifference.between(ProfiledCode.load(store, a), ProfiledCode.load(store, b));
    return new Printed(
        new DifferenceReport(a, b, difference.top(rows(ROWS_IN_TEXT))).text(),
        new DifferenceReport(a, b, difference.top(rows(Integer.MAX_VALUE))).json());
  }

  private void check() {
    if (top != null && top < 1) {
      throw HotloopException.badInput(
          "--top is " + top + ", but it counts rows.", "Give 1 or more.");
    }
    if (subtracted.size() > 2 || (!subtracted.isEmpty() && asksForOne())) {
      throw HotloopException.badInput(
          "--diff takes two profiles, and goes with no other view or export.",
          "Ask for one thing at a time.");
    }
    if (calls && function != null) {
      throw HotloopException.badInput(
          "--calls and --flow are two views.", "Ask for one at a time.");
    }
    exports.check();
  }

  private boolean asksForOne() {
    return shown != null || raw || calls || function != null || exports.any();
  }

  private int rows(int otherwise) {
    return Objects.requireNonNullElse(top, otherwise);
  }
}
