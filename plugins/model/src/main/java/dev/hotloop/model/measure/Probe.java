package dev.hotloop.model.measure;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.CachedBuilder;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.io.FolderCache;
import dev.hotloop.core.io.Resources;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Launch;
import dev.hotloop.core.measure.Run;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.core.text.Digest;
import dev.hotloop.core.text.Formats;
import dev.hotloop.model.source.Gauge;
import dev.hotloop.model.source.Program;
import dev.hotloop.model.source.SourceFile;
import dev.hotloop.model.source.SourceModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Builds and runs copies of the program in which a function reports its time and its parameters.
 */
public final class Probe {
  private static final int RUNS = 5;

  /** One call of the function. A parameter that it never came to is absent. */
  private record Call(double seconds, Map<String, Double> values) {}

  private record Insertion(SourceFile file, int at, String text) {}

  /**
   * The values of the function's longest call, and by the number of threads the time of the calls
   * like it.
   */
  public record Reading(Map<String, Double> values, SortedMap<Integer, Double> seconds) {}

  private final Workspace workspace;
  private final Program program;
  private final SourceModel source;
  private final Job job;

  public Probe(Workspace workspace, Program program, SourceModel source, Job job) {
    this.workspace = workspace;
    this.program = program;
    this.source = source;
    this.job = job;
  }

  /** A program that sets its own number of threads is timed with that alone. */
  public Reading read(List<Integer> threadCounts) {
    if (!source.setsItsThreads()) {
      return time(threadCounts);
    }
    Reading own = time(List.of(1));
    Double threads = own.values().get(SourceModel.THREADS);
    int count = threads == null ? 1 : Math.max(1, threads.intValue());
    job.note(
        "The program sets its own number of threads, so only that is timed. It "
            + (threads == null ? "could not be read, and is taken to be " : "is ")
            + count
            + ".");
    var values = new LinkedHashMap<>(own.values());
    values.put(SourceModel.THREADS, (double) count);
    return new Reading(values, new TreeMap<>(Map.of(count, requireNonNull(own.seconds().get(1)))));
  }

  private Reading time(List<Integer> threadCounts) {
    Map<String, Gauge> arguments = new LinkedHashMap<>(source.gauges());
    arguments.values().removeIf(gauge -> !(gauge instanceof Gauge.Argument));
    Path timing = build(arguments, true);
    var times = new TreeMap<Integer, List<Double>>();
    List<Call> first = List.of();
    for (int round = 0; round < RUNS; round++) {
      for (int threads : threadCounts) {
        job.progress(
            "Timing "
                + source.routine().name()
                + " on "
                + Formats.counted(threads, "thread", "threads"),
            (double) round / RUNS);
        List<Call> calls = run(timing, arguments, threads);
        first = first.isEmpty() ? calls : first;
        Map<String, Double> wanted = longest(first).values();
        times
            .computeIfAbsent(threads, _ -> new ArrayList<>())
            .addAll(
                calls.stream()
                    .filter(call -> call.values().equals(wanted))
                    .map(Call::seconds)
                    .toList());
      }
    }
    var values = new LinkedHashMap<>(longest(first).values());
    if (arguments.size() < source.gauges().size()) {
      job.progress("Counting trips and branches");
      List<Call> counted = run(build(source.gauges(), false), source.gauges(), 1);
      values.putAll(
          counted.get(Math.min(counted.size() - 1, first.indexOf(longest(first)))).values());
    }
    var seconds = new TreeMap<Integer, Double>();
    times.values().removeIf(List::isEmpty);
    // The lower quartile, since other programs can only add to a time.
    times.forEach((threads, all) ->
        seconds.put(threads, all.stream().sorted().toList().get((all.size() - 1) / 4)));
    return new Reading(values, seconds);
  }

  private static Call longest(List<Call> calls) {
    return Collections.max(calls, Comparator.comparingDouble(Call::seconds));
  }

  /**
   * Counters would race and would break the form of a shared loop, so a counting copy has no
   * OpenMP.
   */
  private Path build(Map<String, Gauge> gauges, boolean withOpenMp) {
    var insertions = new ArrayList<Insertion>();
    var entry =
        new StringBuilder(
            " int hotloop_call __attribute__((cleanup(hotloop_leave))) = hotloop_enter();");
    int slot = 0;
    for (Gauge gauge : gauges.values()) {
      switch (gauge) {
        case Gauge.Argument argument ->
            entry.append(" hotloop_value(%d, %s);".formatted(slot, argument.variable()));
        case Gauge.Value value -> {
          insertions.add(
              new Insertion(
                  value.file(),
                  value.begin(),
                  "(hotloop_value(%d, %s), "
                      .formatted(slot, value.file().text().substring(value.begin(), value.end()))));
          insertions.add(new Insertion(value.file(), value.end(), ")"));
        }
        case Gauge.Size size -> {
          insertions.add(
              new Insertion(
                  size.file(),
                  size.begin(),
                  "(hotloop_value(%d, (%s).size()), "
                      .formatted(slot, size.file().text().substring(size.begin(), size.end()))));
          insertions.add(new Insertion(size.file(), size.end(), ")"));
        }
        case Gauge.Ratio ratio -> {
          insertions.add(
              new Insertion(
                  ratio.file(),
                  ratio.outer(),
                  "if (hotloop_count(%d, 0)) ; else ".formatted(slot)));
          insertions.add(
              new Insertion(
                  ratio.file(),
                  ratio.inner(),
                  "if (hotloop_count(%d, 1)) ; else ".formatted(slot)));
        }
      }
      slot++;
    }
    insertions.add(
        new Insertion(
            source.routine().file(),
            source.routine().code().body().range().begin() + 1,
            entry.toString()));
    String prelude =
        Resources.text(Probe.class, "probe.c")
            .replace("SLOTS", Integer.toString(gauges.size() + 1));
    var copies = new HashMap<SourceUnit, SourceUnit>();
    for (SourceFile file : program.files()) {
      var text = new StringBuilder(file.text());
      // What stands in a directive's line goes with that line.
      insertions.stream()
          .filter(each -> each.file().equals(file))
          .sorted(Comparator.comparingInt(Insertion::at).reversed())
          .forEach(each -> text.insert(each.at(), each.text()));
      copies.put(file.unit(), copy(file, prelude + file.unmarked(text.toString(), withOpenMp)));
    }
    Project project = workspace.project();
    var builder =
        new CachedBuilder(
            project.withUnits(unit -> copies.getOrDefault(unit, unit)), workspace.toolchain());
    Build build = builder.build(Variant.BASELINE, job);
    builder.forgetVersion(build);
    return build.executable();
  }

  private SourceUnit copy(SourceFile file, String text) {
    String name = "probed" + file.ending();
    Path folder =
        new FolderCache(workspace.project(), "model-probe")
            .get(
                new Digest().add(text).hex(),
                made -> Files.writeString(made.resolve(name), text, ISO_8859_1));
    return new SourceUnit(
        folder.resolve(name),
        file.unit().language(),
        file.unit().directory(),
        "",
        Stream.concat(file.laterFlags().stream(), Stream.of("-fopenmp")).toList());
  }

  private List<Call> run(Path executable, Map<String, Gauge> gauges, int threads) {
    try (Scratch scratch = Scratch.in(workspace.project().stateDirectory())) {
      Path file = scratch.resolve("calls");
      var launch =
          new Launch(
              executable,
              List.of(),
              Map.of(
                  "HOTLOOP_CALLS", file.toString(), "OMP_NUM_THREADS", Integer.toString(threads)),
              3);
      try (Run run = workspace.measurer().run(launch, job).requireCompleted()) {
        if (!Files.exists(file)) {
          throw new HotloopException(
              HotloopException.Kind.PROGRAM_FAILED,
              "The program "
                  + run.ending()
                  + " without finishing a call of "
                  + source.routine().name()
                  + ".",
              run.errorOutput(),
              "Give it arguments that lead there, after -- or under [run].");
        }
      }
      return SourceText.lines(file).stream()
          .map(line -> call(line, List.copyOf(gauges.keySet())))
          .toList();
    }
  }

  /** Its nanoseconds, then a numerator and a denominator for each gauge. */
  private static Call call(String line, List<String> names) {
    double[] numbers =
        Stream.of(line.strip().split(" ", -1)).mapToDouble(Double::parseDouble).toArray();
    var values = new LinkedHashMap<String, Double>();
    IntStream.range(0, names.size())
        .filter(i -> numbers[2 * i + 1] > 0)
        .forEach(
            i -> values.put(names.get(i), Math.max(0, numbers[2 * i + 2] / numbers[2 * i + 1])));
    return new Call(numbers[0] / 1e9, values);
  }
}
