package dev.hotloop.tuning.train;

import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.tuning.model.Platforms;
import dev.hotloop.tuning.train.collect.Collector;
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
        .collect(job);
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
