package dev.hotloop.cpi.report;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.history.Summarizer;
import dev.hotloop.core.history.Summary;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.profile.Cost;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.text.Formats;
import dev.hotloop.cpi.ProfiledCode;
import dev.hotloop.cpi.annotate.ProfileIndex;
import java.util.ArrayList;
import java.util.List;

/** A stored profile, for the history and for reports. */
public final class ProfileSummarizer implements Summarizer {
  private static final int MOST_ROWS = 12;
  private static final int MOST_FIGURES = 4;
  private static final double LEAST_SHARE = 0.005;

  @Override
  public String kind() {
    return ProfiledCode.KIND;
  }

  @Override
  public Summary summarize(Workspace workspace, StoredResult stored) {
    ProfiledCode result = ProfiledCode.load(workspace.store(), stored);
    Profile profile = result.profile();
    Provenance source = profile.cycleSource();
    var figures =
        new ArrayList<>(
            List.of(
                Summary.Figure.seconds(
                    "CPU time", profile.total().cycles() / profile.clockHz(), source),
                Summary.Figure.count(
                    "Instructions",
                    profile.counted().map(Cost::instructions).orElse(null),
                    Provenance.MEASURED),
                Summary.Figure.ratio(
                    "CPI", profile.counted().map(Cost::cpi).orElse(null), source)));
    List<Profile.FunctionCost> functions =
        profile.functions().stream()
            .filter(function -> function.cost().share() >= LEAST_SHARE)
            .limit(MOST_ROWS)
            .toList();
    functions.stream()
        .filter(function -> !function.cost().rough())
        .limit(MOST_FIGURES)
        .forEach(function ->
            figures.add(
                Summary.Figure.seconds(
                    "In " + Labels.shorten(function.name()),
                    function.cost().cycles() / profile.clockHz(),
                    source)));
    return new Summary(
        "Cycles are "
            + Labels.cycleSource(profile)
            + ". Instructions and CPI are of the code that was counted.",
        figures,
        List.of(
            new Summary.Table(
                "Hot loops (~ rough)",
                List.of("loop", "function", ">share", ">CPI", ">iterations"),
                profile.loops().stream()
                    .filter(loop -> loop.cost().share() >= LEAST_SHARE)
                    .limit(MOST_ROWS)
                    .map(loop ->
                        Summary.Row.of(
                            loop.cost().share(),
                            Labels.place(loop),
                            Labels.shorten(Labels.function(loop)),
                            Formats.percent(loop.cost().share()),
                            Labels.ratio(loop.cost().cpi(), loop.cost()),
                            Formats.count(loop.iterations())))
                    .toList()),
            new Summary.Table(
                "Functions",
                List.of("function", ">share", ">CPI", ">instructions"),
                functions.stream()
                    .map(function ->
                        Summary.Row.of(
                            function.cost().share(),
                            Labels.shorten(function.name()),
                            Formats.percent(function.cost().share()),
                            Labels.ratio(function.cost().cpi(), function.cost()),
                            Formats.count(function.cost().instructions())))
                    .toList()),
            new Summary.Table(
                "Likely causes",
                List.of("place", ">share", "cause"),
                result.diagnosis().causes().stream()
                    .map(cause ->
                        Summary.Row.of(
                            null,
                            Labels.line(cause.location()),
                            Formats.percent(cause.share()),
                            cause.finding().summary()))
                    .toList())),
        List.of(),
        profile.notes(),
        new ProfileIndex(result).annotations());
  }
}
