package dev.hotloop.model.study;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.history.Summarizer;
import dev.hotloop.core.history.Summary;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.text.Formats;
import java.util.List;
import java.util.stream.Stream;

/** A stored model, for the history and for reports. */
public final class ModelSummarizer implements Summarizer {
  @Override
  public String kind() {
    return ModelResult.KIND;
  }

  @Override
  public Summary summarize(Workspace workspace, StoredResult stored) {
    Study study = Study.load(workspace.store(), stored, Job.silent());
    ModelResult result = study.result();
    return new Summary(
        Wording.verdict(result, study.predictor()),
        Stream.ofNullable(result.time())
            .map(time ->
                new Summary.Figure(
                    "Time",
                    time,
                    study.predictor().format(requireNonNull(time)),
                    Provenance.PREDICTED))
            .toList(),
        List.of(
            new Summary.Table(
                "Scaling (predicted)",
                List.of(">threads", ">time", "limited by", ">speed-up"),
                result.scaling().stream()
                    .map(point ->
                        Summary.Row.of(
                            point.speedup(),
                            Wording.number(point.threads()),
                            study.predictor().format(point.time()),
                            point.bottleneck(),
                            Formats.times(point.speedup())))
                    .toList())),
        List.of(new Summary.Passage("Formula", "T = " + result.formula())),
        List.of(result.holds()),
        LoopAnnotations.of(result, workspace.project().root()));
  }
}
