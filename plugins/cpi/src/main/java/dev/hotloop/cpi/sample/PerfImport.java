package dev.hotloop.cpi.sample;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.toolchain.NativeProgram;
import dev.hotloop.cpi.sample.perfdata.PerfEvent;
import dev.hotloop.cpi.sample.perfdata.PerfFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Takes a build's samples from a recording that the user has made. */
public final class PerfImport {
  /**
   * The samples of a recording.
   *
   * @param uncountable why the counts of one run of the workload do not go with them; empty if they
   *     do
   */
  public record Result(Samples samples, String uncountable, Duration calibration) {}

  private static final int SHOWN = 5;

  private final Workspace workspace;
  private final Path data;
  private final PerfFile file;
  private final String program;
  private final Scratch scratch;
  private final Binaries binaries;
  private final RecordedFiles files;
  private final Job job;
  private final List<String> notes = new ArrayList<>();

  private PerfImport(
      Workspace workspace, Build build, Path data, PerfFile file, Scratch scratch, Job job)
      throws IOException {
    this.workspace = workspace;
    this.data = data;
    this.file = file;
    this.scratch = scratch;
    this.job = job;
    program = build.executable().toString();
    binaries = new Binaries(scratch);
    files =
        new RecordedFiles(
            file.features(), Files.getLastModifiedTime(data), binaries, build.modules());
  }

  /** With {@code counted}, the workload is held against the one that was recorded. */
  public static Result read(Workspace workspace, Build build, Path data, boolean counted, Job job) {
    PerfData.requireFile(data);
    job.progress("Reading " + data.getFileName());
    try (Scratch scratch = Scratch.in(workspace.project().stateDirectory());
        PerfFile file = PerfFile.open(data, scratch, job)) {
      return new PerfImport(workspace, build, data, file, scratch, job).read(counted);
    } catch (IOException e) {
      throw HotloopException.io("read " + data, e);
    }
  }

  private Result read(boolean counted) {
    for (PerfEvent.Kind kind : List.of(PerfEvent.Kind.CYCLES, PerfEvent.Kind.TIME)) {
      List<PerfEvent> events = file.events(kind);
      if (!events.isEmpty()) {
        Recording recording =
            new RecordingReader(file, events, binaries, files::nameOf, program::equals).read(job);
        if (recording.total().weight() > 0) {
          return result(recording, events, kind == PerfEvent.Kind.CYCLES, counted);
        }
      }
    }
    throw unusable();
  }

  private Result result(
      Recording recording, List<PerfEvent> events, boolean cycles, boolean counted) {
    long start = System.nanoTime();
    double clockHz =
        clockHz(cycles ? 0 : 1e9 * recording.total().samples() / recording.total().weight());
    Duration calibration = Duration.ofNanos(System.nanoTime() - start);
    int runs = file.truncated() ? 0 : recording.wholeRuns();
    describe(recording, events, runs);
    String uncountable = counted ? uncountable(runs, events) : "";
    var sums = new SampleSums();
    sums.add(recording, _ -> 1);
    Samples samples =
        sums.perRun(
            Math.max(1, runs),
            cycles ? Provenance.MEASURED : Provenance.ESTIMATED,
            clockHz,
            new SiteNames(workspace, binaries, job),
            notes);
    return new Result(samples, uncountable, calibration);
  }

  /** Under a timer of the recording's rate, if it has one and this user may sample. */
  private double clockHz(double rate) {
    job.progress("Calibrating the clock");
    var chain = new AddChain(workspace, job);
    List<AddChain.Slice> slices = List.of();
    if (rate >= 1) {
      var recorder =
          new Recorder(
              new NativeProgram(Recorder.class, "recorder")
                  .executable(workspace.project(), workspace.toolchain(), job),
              scratch,
              binaries);
      slices =
          chain.run(recorder.wrapper(new Recorder.Setting(false, (int) rate, Long.BYTES)), job);
    }
    return AddChain.clockHz(slices.isEmpty() ? chain.run(List.of(), job) : slices);
  }

  private void describe(Recording recording, List<PerfEvent> events, int runs) {
    notes.add(
        "The samples of "
            + RecordedPrograms.baseName(program)
            + " come from "
            + data
            + "."
            + (runs > 1 ? " It holds " + runs + " runs; costs are per run." : "")
            + (runs == 0 ? " Costs are for all that it holds." : ""));
    if (file.truncated()) {
      notes.add("The recording is cut short. The samples before the cut are used.");
    }
    double foreign = recording.foreign() / (recording.foreign() + recording.total().weight());
    if (foreign >= 0.05) {
      notes.add(
          "Other programs, or the idle machine, took "
              + SampleSums.percent(foreign)
              + " of the recording. They are left out.");
    }
    if (events.stream().noneMatch(PerfEvent::samplesKernel)) {
      notes.add("The recording leaves out the kernel, so shares are of user time.");
    }
    if (files.lacksBuildId(program)) {
      notes.add(
          "The recording has no build id for the program, so only its inode and date say that it is the same.");
    }
    List<String> changed =
        recording.stacks().keySet().stream()
            .map(stack -> stack.frames().getFirst().file())
            .distinct()
            .filter(RecordedFiles::isChanged)
            .map(files::recordedAs)
            .sorted()
            .toList();
    if (!changed.isEmpty()) {
      notes.add(
          "These files are not the ones that were recorded, so their samples have no names: "
              + String.join(", ", changed)
              + ".");
    }
    String processor = file.features().processor();
    if (SourceText.lines(Path.of("/proc/cpuinfo")).stream()
        .noneMatch(line -> line.replaceAll("\\s+", " ").contains(processor))) {
      notes.add(
          "It was recorded on another processor ("
              + processor
              + "). The clock and the findings are this machine's, so they may be off.");
    }
  }

  private String uncountable(int runs, List<PerfEvent> events) {
    if (runs == 0) {
      return "the recording lacks the start or the end of a run, so it is not known how much work it holds. Let perf start the program: perf record -- PROGRAM ARGS";
    }
    if (events.stream().noneMatch(PerfEvent::samplesUser)) {
      return "the recording leaves out user code.";
    }
    var command = new RecordedCommand(file.features().commandLine(), files.recordedAs(program));
    String difference = command.difference(workspace.project().run().args()).orElse("");
    if (difference.isEmpty() && !command.showsArguments()) {
      notes.add(
          "The recording does not show the program's arguments. CPI is right only if each run in it did the same work as the counted one.");
    }
    return difference;
  }

  private HotloopException unusable() {
    List<String> recorded = RecordedPrograms.of(file, job);
    if (recorded.isEmpty()) {
      return PerfData.empty(data);
    }
    if (file.events(PerfEvent.Kind.CYCLES).isEmpty()
        && file.events(PerfEvent.Kind.TIME).isEmpty()) {
      return new HotloopException(
          HotloopException.Kind.BAD_INPUT,
          data + " has no samples of cycles or of time.",
          "Its events: "
              + file.events().stream().map(file.features()::name).collect(Collectors.joining(", ")),
          "Record with -e cycles or -e cpu-clock.");
    }
    if (files.wasMapped(program)) {
      return PerfData.empty(data);
    }
    return new HotloopException(
        HotloopException.Kind.BAD_INPUT,
        data
            + " is not a recording of this build of "
            + RecordedPrograms.baseName(program)
            + ": no file in it has the same build id.",
        "Recorded: " + recorded.stream().limit(SHOWN).collect(Collectors.joining(", ")),
        "Name the very executable that was recorded (--perf-data FILE -- PROGRAM ARGS), or record again.");
  }
}
