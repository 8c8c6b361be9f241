package dev.hotloop.tuning.train;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.Parallel;
import dev.hotloop.core.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Joins measurements with their features. Those come from the training folder's table, else from
 * the work folder, else are made and kept there, a program at a time.
 */
public final class SeriesLoader {
  private record Measured(ProgramRuns runs, String key) {}

  private final Toolchain toolchain;
  private final Path training;
  private final Path work;

  public SeriesLoader(Toolchain toolchain, Path training, Path work) {
    this.toolchain = toolchain;
    this.training = training;
    this.work = work;
  }

  /**
   * The programs that have a timed candidate.
   *
   * @param shelf holds the IR of this very data set, or of part of it
   * @param updateTable whether to write the training folder's table of this platform afresh
   */
  public List<Series> load(DataSet data, @Nullable IrShelf shelf, boolean updateTable, Job job) {
    job.progress("Reading the measurements of " + data.platform());
    Path tables = training.resolve("features").resolve(data.platform());
    var entries = new ConcurrentHashMap<String, FeatureTable.Entry>();
    FileTrees.list(tables).forEach(file -> entries.putAll(FeatureTable.read(file)));
    List<Measured> measured =
        data.families().stream()
            .flatMap(family -> data.read(family).stream())
            .filter(runs -> runs.rows().stream().anyMatch(row -> row.logRatio() != null))
            .map(runs -> new Measured(runs, FeatureTable.key(runs, data.platform())))
            .toList();
    measured.stream()
        .filter(one -> !entries.containsKey(one.key()))
        .forEach(one -> entries.putAll(FeatureTable.read(kept(one))));
    make(
            measured.stream().filter(one -> !entries.containsKey(one.key())).toList(),
            data.platform(),
            shelf,
            job)
        .forEach(entry -> entries.put(entry.key(), entry));

    var programs = new ArrayList<Series>();
    var byFamily = new TreeMap<String, List<FeatureTable.Entry>>();
    for (Measured one : measured) {
      FeatureTable.Entry entry = entries.get(one.key());
      if (entry != null) {
        programs.add(Series.of(one.runs(), data.platform(), entry.rows()));
        byFamily.computeIfAbsent(one.runs().family(), _ -> new ArrayList<>()).add(entry);
      }
    }
    if (updateTable) {
      byFamily.forEach((family, its) -> FeatureTable.write(tables.resolve(family + ".bin"), its));
    }
    return programs;
  }

  private List<FeatureTable.Entry> make(
      List<Measured> missing, String platform, @Nullable IrShelf shelf, Job job) {
    if (missing.isEmpty()) {
      return List.of();
    }
    var begun = new AtomicInteger();
    try (var maker = new FeatureMaker(toolchain, Corpus.under(training), work)) {
      return Parallel.map(
              missing,
              one -> {
                job.progress(
                    "Reading the features of " + one.runs().program(),
                    (double) begun.getAndIncrement() / missing.size());
                return make(maker, one, platform, shelf, job);
              })
          .stream()
          .flatMap(Optional::stream)
          .toList();
    }
  }

  private Optional<FeatureTable.Entry> make(
      FeatureMaker maker, Measured one, String platform, @Nullable IrShelf shelf, Job job) {
    Optional<FeatureTable.Entry> entry;
    try {
      entry =
          maker
              .read(one.runs(), platform, shelf, job)
              .map(rows -> FeatureTable.Entry.of(one.key(), rows));
    } catch (HotloopException e) {
      if (e.kind() == HotloopException.Kind.TOOL_MISSING || e.getCause() instanceof IOException) {
        throw e;
      }
      job.note(one.runs().program() + " is left out. " + e.summary());
      return Optional.empty();
    }
    entry.ifPresent(made -> FeatureTable.write(kept(one), List.of(made)));
    return entry;
  }

  private Path kept(Measured one) {
    return work.resolve("features").resolve(one.key() + ".bin");
  }
}
