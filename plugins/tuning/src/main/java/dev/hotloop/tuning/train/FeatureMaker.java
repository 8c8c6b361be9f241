package dev.hotloop.tuning.train;

import dev.hotloop.core.build.CachedBuilder;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.build.Workshop;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.core.text.Digest;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.tuning.features.FeatureReader;
import dev.hotloop.tuning.features.Features;
import dev.hotloop.tuning.features.Hotness;
import dev.hotloop.tuning.model.Platforms;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the features of a measured program: from its IR if that was kept, or else by compiling. */
final class FeatureMaker implements AutoCloseable {
  private static final Duration COMPILE_LIMIT = Duration.ofMinutes(2);

  private final Toolchain toolchain;
  private final Corpus corpus;
  private final Path work;

  /** A reader serves one thread at a time, so there come to be as many as work at once. */
  private final Queue<FeatureReader> idle = new ConcurrentLinkedQueue<>();

  FeatureMaker(Toolchain toolchain, Corpus corpus, Path work) {
    this.toolchain = toolchain;
    this.corpus = corpus;
    this.work = work;
  }

  /**
   * The baseline's, then those of the rows that were timed. Empty, with a note, where the code that
   * was measured cannot be made again.
   */
  Optional<List<Features>> read(
      ProgramRuns runs, String platform, @Nullable IrShelf shelf, Job job) {
    List<Integer> numbers =
        IntStream.rangeClosed(0, runs.rows().size())
            .filter(number -> number == 0 || runs.rows().get(number - 1).logRatio() != null)
            .boxed()
            .toList();
    String id = runs.program();
    if (shelf != null
        && numbers.stream().allMatch(number -> Files.exists(shelf.bitcode(id, number)))) {
      return Optional.of(
          numbers.stream()
              .map(number ->
                  working(
                      job, () -> read(shelf.bitcode(id, number), shelf.remarks(id, number), job)))
              .toList());
    }
    Optional<Corpus.Program> program =
        corpus.programs().stream()
            .filter(one ->
                one.id().equals(id)
                    && new Digest().addContent(one.source()).hex().equals(runs.sourceDigest()))
            .findFirst();
    if (program.isEmpty()) {
      job.note(
          id
              + " is left out: its source has changed since it was measured. --collect measures it again.");
      return Optional.empty();
    }
    if (!runs.llvm().startsWith(toolchain.llvmMajor() + ".")) {
      job.note(
          "Programs measured with LLVM "
              + runs.llvm()
              + " are left out where their features are missing: another LLVM makes other code.");
      return Optional.empty();
    }
    return Optional.of(compile(program.get(), runs, platform, numbers, job));
  }

  @Override
  public void close() {
    idle.forEach(FeatureReader::close);
  }

  private List<Features> compile(
      Corpus.Program program, ProgramRuns runs, String platform, List<Integer> numbers, Job job) {
    // "Native" meant the machine that measured, which this one may not be.
    List<String> flags =
        platform.equals(Platforms.host(toolchain, job))
            ? runs.flags()
            : runs.flags().stream().map(flag -> flag.replace("=native", "=" + platform)).toList();
    try (var scratch = Scratch.in(work)) {
      var builder =
          new CachedBuilder(corpus.project(program, flags, scratch.directory()), toolchain);
      try (Workshop workshop = builder.workshop(builder.build(Variant.BASELINE, job))) {
        return numbers.stream()
            .map(number ->
                number == 0
                    ? Optimization.AS_CONFIGURED
                    : runs.rows().get(number - 1).optimization())
            .map(candidate ->
                working(
                    job,
                    () -> {
                      Workshop.Draft draft =
                          workshop.optimize(
                              workshop.files().getFirst(), candidate, COMPILE_LIMIT, job);
                      return read(draft.bitcode(), draft.remarks(), job);
                    }))
            .toList();
      }
    }
  }

  private Features read(Path bitcode, Path remarks, Job job) {
    FeatureReader reader =
        Objects.requireNonNullElseGet(idle.poll(), () -> new FeatureReader(toolchain));
    try {
      return reader.read(bitcode, Files.exists(remarks) ? remarks : null, Hotness.UNKNOWN, job);
    } finally {
      idle.add(reader);
    }
  }

  private static Features working(Job job, Supplier<Features> step) {
    try (var _ = MachineLock.working(job)) {
      return step.get();
    }
  }
}
