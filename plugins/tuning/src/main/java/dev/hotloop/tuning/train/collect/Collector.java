package dev.hotloop.tuning.train.collect;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.Parallel;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.text.Digest;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.tuning.space.SearchSpace;
import dev.hotloop.tuning.train.Corpus;
import dev.hotloop.tuning.train.DataSet;
import dev.hotloop.tuning.train.IrShelf;
import dev.hotloop.tuning.train.ProgramRuns;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** Labels the corpus on a bench. It keeps each finished program, and so resumes. */
public final class Collector {
  private static final List<String> NATIVE = List.of("-O3", "-march=native");
  private static final List<String> PORTABLE = List.of("-O3");

  /** How many programs a data set is to have, and how many candidates of each. */
  public record Extent(int programs, int candidates) {
    public static final Extent WHOLE = new Extent(Integer.MAX_VALUE, 27);

    /** For adapting a model, which gains more from another program than from another candidate. */
    public static Extent sample(int programs) {
      return new Extent(programs, 15);
    }
  }

  private final Toolchain toolchain;
  private final Corpus corpus;
  private final DataSet data;
  private final Path work;

  /**
   * @param work a folder for builds; the candidates' IR stays in its {@code ir}, an {@link IrShelf}
   */
  public Collector(Toolchain toolchain, Corpus corpus, DataSet data, Path work) {
    this.toolchain = toolchain;
    this.corpus = corpus;
    this.data = data;
    this.work = work;
  }

  /** Measures the programs that the data set lacks, or whose text has changed. */
  public void collect(Bench bench, Extent extent, Job job) {
    SearchSpace space = SearchSpace.read(toolchain, job);
    List<Corpus.Program> missing = missing(extent.programs());
    var begun = new AtomicInteger();
    Parallel.map(
        missing,
        program -> {
          job.progress(
              "Timing " + program.id() + " for " + bench.platform(),
              (double) begun.getAndIncrement() / missing.size());
          try {
            keep(measure(program, space, bench, extent.candidates(), job));
          } catch (HotloopException e) {
            if (e.kind() != HotloopException.Kind.PROGRAM_FAILED) {
              throw e;
            }
            job.note(program.id() + " is left out. " + e.summary());
          }
          return program;
        });
    FileTrees.delete(work.resolve("build"));
  }

  /** In an order that mixes the families, so that a part of the data is a fair sample. */
  private List<Corpus.Program> missing(int wanted) {
    Map<String, String> measured =
        data.families().stream()
            .flatMap(family -> data.read(family).stream())
            .collect(Collectors.toMap(ProgramRuns::program, ProgramRuns::sourceDigest));
    return corpus.programs().stream()
        .sorted(Comparator.comparingLong(Collector::seed))
        .limit(wanted)
        .filter(program -> !digest(program).equals(measured.get(program.id())))
        .toList();
  }

  private ProgramRuns measure(
      Corpus.Program program, SearchSpace space, Bench bench, int candidates, Job job) {
    var random = new SplittableRandom(seed(program));
    // Users build both ways, and the vector width changes what pays.
    List<String> flags = bench.flags(random.nextInt(4) == 0 ? PORTABLE : NATIVE);
    Project project = corpus.project(program, flags, work.resolve("build"));
    String digest = digest(program);
    try (var sampler =
        new ProgramSampler(project, toolchain, bench, new IrShelf(work.resolve("ir")), job)) {
      List<ProgramRuns.Row> rows = sampler.sample(space, candidates, random);
      return new ProgramRuns(
          program.id(), digest, flags, toolchain.llvmVersion(), sampler.baselineSeconds(), rows);
    }
  }

  private synchronized void keep(ProgramRuns runs) {
    data.put(runs);
  }

  private static String digest(Corpus.Program program) {
    return new Digest().addContent(program.source()).hex();
  }

  private static long seed(Corpus.Program program) {
    return Long.parseLong(new Digest().add(program.id()).hex().substring(0, 15), 16);
  }
}
