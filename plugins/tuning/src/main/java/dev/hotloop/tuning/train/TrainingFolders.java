package dev.hotloop.tuning.train;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Provenance;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.text.Digest;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.tuning.model.Platforms;
import dev.hotloop.tuning.train.collect.Bench;
import dev.hotloop.tuning.train.collect.Collector;
import dev.hotloop.tuning.train.collect.MeasuredBench;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where a training reads and writes.
 *
 * @param training the corpus, its data sets and their feature table
 * @param own for the data sets that the user collects; null for a developer, who collects into the
 *     training folder and writes its table
 * @param work for steps that can be made again
 */
public record TrainingFolders(Path training, @Nullable Path own, Path work) {
  /** Measures what this machine's data set lacks. */
  public void collect(Toolchain toolchain, Job job) {
    DataSet data = DataSet.of(own == null ? training : own, Platforms.host(toolchain, job));
    new Collector(toolchain, Corpus.under(training), data, own == null ? work : ownWork())
        .collect(new MeasuredBench(data.platform(), toolchain, null), Collector.Extent.WHOLE, job);
  }

  /** Every platform's programs, with their features. */
  public List<Series> load(Toolchain toolchain, Job job) {
    var loader = new SeriesLoader(toolchain, training, work);
    String host = Platforms.host(toolchain, job);
    var programs = new ArrayList<Series>();
    for (DataSet data : DataSet.all(training)) {
      programs.addAll(
          loader.load(data, data.platform().equals(host) ? shelf(work) : null, own == null, job));
    }
    if (own != null) {
      Set<String> inCorpus =
          Corpus.under(training).programs().stream()
              .map(Corpus.Program::id)
              .collect(Collectors.toSet());
      for (DataSet data : DataSet.all(own)) {
        loader
            .load(data, data.platform().equals(host) ? shelf(ownWork()) : null, false, job)
            .stream()
            .filter(series -> inCorpus.contains(series.program()))
            .forEach(programs::add);
      }
      // The IR is a hundred times as large as the features, which are kept by now.
      FileTrees.delete(shelf(ownWork()).folder());
    }
    return programs;
  }

  /** The data set of an adapted model: the one that ships, unless another is to be collected. */
  public DataSet adaptation(String platform, Provenance labels, boolean fresh) {
    Path shipped = training.resolve(labels.label()).resolve(platform);
    return new DataSet(
        own == null || (!fresh && Files.isDirectory(shipped))
            ? shipped
            : own.resolve(labels.label()).resolve(platform));
  }

  /** Its programs, after labelling on the bench those that it lacks, if there is one. */
  public List<Series> complete(
      DataSet data, @Nullable Bench bench, int programs, Toolchain toolchain, Job job) {
    Path folder = work.resolve(new Digest().add(data.folder().toString()).hex());
    if (bench != null) {
      new Collector(toolchain, Corpus.under(training), data, folder)
          .collect(bench, Collector.Extent.sample(programs), job);
    }
    List<Series> series =
        new SeriesLoader(toolchain, training, work).load(data, shelf(folder), own == null, job);
    FileTrees.delete(folder);
    return series;
  }

  /** Lends its cache to Hotloop's helpers. */
  public Project anyProject() {
    Corpus corpus = Corpus.under(training);
    return corpus.project(
        corpus.programs().stream()
            .findFirst()
            .orElseThrow(
                () -> HotloopException.badInput(corpus.folder() + " holds no program.", "")),
        List.of(),
        work);
  }

  public Path networks() {
    return work.resolve("networks");
  }

  /** Apart from the training folder's IR, since the same platform may be in both. */
  private Path ownWork() {
    return work.resolve("collected");
  }

  private static IrShelf shelf(Path folder) {
    return new IrShelf(folder.resolve("ir"));
  }
}
