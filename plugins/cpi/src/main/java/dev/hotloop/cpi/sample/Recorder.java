package dev.hotloop.cpi.sample;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Run;
import dev.hotloop.core.remote.Device;
import dev.hotloop.cpi.sample.perfdata.PerfEvent;
import dev.hotloop.cpi.sample.perfdata.PerfFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Drives {@code recorder.c}, in one scratch folder. Each recording replaces the one before. */
final class Recorder {
  /**
   * How to sample.
   *
   * @param counters whether the hardware's cycle and miss counters interrupt, or a timer
   * @param rate samples per second of CPU time
   * @param stackBytes how much of the stack each sample holds
   */
  record Setting(boolean counters, int rate, int stackBytes) {}

  /**
   * One recorded run.
   *
   * @param running for each event, the share of the run in which it had a counter
   */
  record Result(
      Recording recording,
      boolean kernelSampled,
      long userNanos,
      long systemNanos,
      List<Double> running) {}

  private static final int EPERM = 1;
  private static final int EACCES = 13;

  private final Path program;
  private final Scratch scratch;
  private final Path data;
  private final Path report;
  private final Binaries binaries;
  private final Optional<Device> device;

  Recorder(Path program, Scratch scratch, Binaries binaries) {
    this(program, scratch, binaries, Optional.empty());
  }

  Recorder(Path program, Scratch scratch, Binaries binaries, Optional<Device> device) {
    this.device = device;
    this.program = program;
    this.scratch = scratch;
    this.binaries = binaries;
    data = scratch.resolve("perf.data");
    report = scratch.resolve("report");
  }

  /**
   * The words that, put before a command, record it and leave its output and ending as they are.
   */
  List<String> wrapper(Setting setting) {
    FileTrees.delete(report);
    FileTrees.delete(data);
    return List.of(
        program.toString(),
        data.toString(),
        report.toString(),
        setting.counters() ? "counters" : "timer",
        String.valueOf(setting.rate()),
        String.valueOf(setting.stackBytes()));
  }

  /** Whether the kernel refused the events of the last run, so that nothing was started. */
  boolean refused() {
    return reportWords().getFirst().equals("refused");
  }

  /** The last run, which was of this executable. */
  Result read(Path executable, Job job) {
    List<String> words = reportWords();
    if (!words.getFirst().equals("ran")) {
      throw failure(executable);
    }
    List<Long> numbers = words.stream().skip(1).map(Long::valueOf).toList();
    try (PerfFile file = PerfFile.open(data, scratch, job)) {
      PerfEvent cost = file.events().getFirst();
      Recording recording =
          new RecordingReader(
                  file,
                  List.of(cost),
                  binaries,
                  mapping -> fileHere(mapping.file(), job),
                  _ -> true)
              .read(job);
      List<Double> running =
          numbers.stream()
              .skip(2)
              .map(nanos -> (double) nanos / Math.max(1, numbers.get(2)))
              .toList();
      return new Result(recording, cost.samplesKernel(), numbers.get(0), numbers.get(1), running);
    }
  }

  /** What cannot be fetched from a device gets a name that leads to no file of this machine. */
  private String fileHere(String file, Job job) {
    return device
        .map(far ->
            (file.matches("/[^/].*") ? far.readable(file, job) : Optional.<String>empty())
                .orElse(
                    file.equals(Binaries.VDSO)
                        ? "[vdso of the device]"
                        : file.replaceFirst("^/(?!/)", "")))
        .orElse(file);
  }

  private List<String> reportWords() {
    String text = Files.exists(report) ? String.join(" ", SourceText.lines(report)) : "";
    return List.of(text.strip().split(" ", -1));
  }

  /** Why the last run, which was of this executable, gave no recording. */
  HotloopException failure(Path executable) {
    List<String> words = reportWords();
    int errno = words.size() == 2 ? Integer.parseInt(words.getLast()) : 0;
    return switch (words.getFirst()) {
      case "refused" -> refusal(errno);
      case "unmapped" ->
          HotloopException.toolMissing(
              "There is too little locked memory left for the sample buffers.",
              "End your other profilers, or allow more: ulimit -l 8192");
      case "unstarted" ->
          new HotloopException(
              HotloopException.Kind.PROGRAM_FAILED,
              executable + " could not be started: " + Run.startFailure(errno) + ".",
              "",
              "Run it by hand to see the fault.");
      default ->
          HotloopException.badInput(
              "The samples could not be written to "
                  + data
                  + (errno == 0 ? "." : " (errno " + errno + ")."),
              "Make room on that disk, and check that the program leaves .hotloop alone.");
    };
  }

  private HotloopException refusal(int errno) {
    Path paranoid = Path.of("/proc/sys/kernel/perf_event_paranoid");
    String evidence =
        "perf_event_open failed with errno "
            + errno
            + "."
            + (device.isEmpty() && Files.isReadable(paranoid)
                ? " kernel.perf_event_paranoid is "
                    + String.join("", SourceText.lines(paranoid))
                    + "."
                : "");
    if (errno == EPERM || errno == EACCES) {
      return new HotloopException(
          HotloopException.Kind.TOOL_MISSING,
          "This user is not allowed to sample programs on "
              + device.map(far -> far.target().name()).orElse("this machine")
              + ".",
          evidence,
          "Allow users to sample their own programs: sudo sysctl kernel.perf_event_paranoid=2\n"
              + "A container must also permit the perf_event_open call (Docker: --cap-add PERFMON).");
    }
    return new HotloopException(
        HotloopException.Kind.TOOL_MISSING,
        device.map(far -> "The kernel of " + far.target().name()).orElse("This kernel")
            + " cannot sample programs.",
        evidence,
        "Sampling needs Linux with CONFIG_PERF_EVENTS, which WSL 1 and gVisor lack. Record on another machine, and give the file with --perf-data.");
  }
}
