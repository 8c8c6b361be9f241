package dev.hotloop.model.study;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.core.code.SourceListings;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.text.Spelling;
import dev.hotloop.model.analysis.Compiled;
import dev.hotloop.model.language.Model;
import dev.hotloop.model.language.ModelFiles;
import dev.hotloop.model.language.Parameter;
import dev.hotloop.model.language.Task;
import dev.hotloop.model.machine.MachineModels;
import dev.hotloop.model.measure.Calibration;
import dev.hotloop.model.measure.Probe;
import dev.hotloop.model.source.CompiledLoops;
import dev.hotloop.model.source.Program;
import dev.hotloop.model.source.SourceModel;
import dev.hotloop.model.text.Notation;
import dev.hotloop.model.text.Printer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Carries out a {@link ModelRequest}. */
public final class Modeller {
  private static final int MOST_LOOPS = 200;
  private static final int LONGEST_FORMULA = 400;

  private final Workspace workspace;
  private final Project project;
  private final ModelRequest request;
  private final Job job;
  private final List<String> subjects = new ArrayList<>();

  private Modeller(Workspace workspace, ModelRequest request, Job job) {
    this.workspace = workspace;
    this.project = workspace.project();
    this.request = request;
    this.job = job;
  }

  public static Study study(Workspace workspace, ModelRequest request, Job job) {
    return new Modeller(workspace, request, job).study();
  }

  private Study study() {
    boolean lone = project.scope().endsWith(ModelFiles.ENDING);
    List<Path> written =
        lone
            ? List.of(project.origin())
            : project.scope().isEmpty() ? FileTrees.list(project.root()) : List.of();
    written.stream()
        .map(file -> file.getFileName().toString())
        .filter(name -> name.endsWith(ModelFiles.ENDING))
        .forEach(subjects::add);
    String subject = request.subject();
    if (lone && subject != null && !subjects.contains(subject)) {
      throw HotloopException.badInput(
          "--function names a function of C, and " + project.scope() + " is a model.",
          "Leave it out.");
    }
    if (subject == null
        ? Program.units(project).isEmpty() && !subjects.isEmpty()
        : subject.endsWith(ModelFiles.ENDING)) {
      return ofFile(
          project.root().resolve(Objects.requireNonNullElseGet(subject, subjects::getFirst)));
    }
    return ofFunction();
  }

  private Study ofFile(Path file) {
    if (request.calibrate() || request.measure()) {
      throw HotloopException.badInput(
          file.getFileName() + " is a model, and has no program to run.", "--simulate checks it.");
    }
    Model model = ModelFiles.read(file, request.machine());
    var predictor = new Predictor(new Compiled(model, job), false);
    return new Study(
        new Results(predictor, parameters(model, Map.of(), Map.of()), subjects)
            .of(List.of(), List.of(), List.of()),
        predictor,
        List.of(),
        snapshot(Stream.of(file.toString())));
  }

  private Study ofFunction() {
    workspace.requireThisMachine("Functions are modelled");
    var loops = new CompiledLoops(project, workspace.toolchain(), job);
    Program program;
    try (ExecutorService beside = Executors.newSingleThreadExecutor()) {
      var _ = beside.submit(() -> loops.prepare(request.subject()));
      program = Program.read(project, workspace.toolchain(), job);
    }
    Program.Routine routine = choose(program);
    SourceModel source =
        SourceModel.of(
            program,
            routine,
            MachineModels.load(project, workspace.toolchain(), request.machine(), job),
            loops);
    var predictor = new Predictor(new Compiled(source.model(), job), true);
    var calibration = new Calibration(project, program, source);
    // A mistyped name should cost no run.
    var _ = parameters(source.model(), Map.of(), Map.of());
    Probe.Reading reading = new Probe.Reading(Map.of(), new TreeMap<>());
    if (request.calibrate() || request.measure()) {
      reading =
          new Probe(workspace, program, source, job)
              .read(request.measure() ? threadCounts() : List.of(1));
    }
    Map<String, Double> fitted =
        request.calibrate()
            ? calibration.fit(predictor.compiled(), reading, job)
            : calibration.saved(job);
    List<Parameter> parameters = parameters(source.model(), fitted, reading.values());
    List<SourceModel.Gap> gaps =
        source.gaps().stream()
            .map(
                gap -> new SourceModel.Gap(project.displayName(gap.file()), gap.line(), gap.what()))
            .toList();
    ModelResult result =
        new Results(predictor, parameters, subjects)
            .of(
                loops(source, predictor.compiled()),
                gaps,
                measured(
                    predictor,
                    parameters,
                    request.measure() ? reading : new Probe.Reading(Map.of(), new TreeMap<>())));
    Stream<String> files =
        Stream.of(
                Stream.of(routine.place().file()),
                source.loops().stream().map(loop -> loop.place().file()),
                source.gaps().stream().map(SourceModel.Gap::file))
            .flatMap(some -> some);
    return new Study(result, predictor, List.of(source.flops(), source.bytes()), snapshot(files));
  }

  private Program.Routine choose(Program program) {
    List<Program.Routine> candidates = program.candidates();
    subjects.addAll(0, candidates.stream().map(program::label).distinct().toList());
    if (request.subject() != null) {
      return program.named(request.subject());
    }
    if (candidates.isEmpty()) {
      throw HotloopException.badInput(
          "No function of " + project.name() + " has a loop.", "Templates are not read.");
    }
    if (subjects.size() > 1) {
      job.note(
          "This is the model of "
              + subjects.getFirst()
              + ". --function picks another: "
              + subjects.stream().skip(1).limit(12).collect(Collectors.joining(", "))
              + ".");
    }
    return candidates.getFirst();
  }

  /** Each count up to eight, then the powers of two, then all. */
  private static List<Integer> threadCounts() {
    int cores = Runtime.getRuntime().availableProcessors();
    return IntStream.rangeClosed(1, cores)
        .filter(count -> count <= 8 || Integer.bitCount(count) == 1 || count == cores)
        .boxed()
        .toList();
  }

  /**
   * What the user sets goes before what a run has shown, and that before an earlier calibration.
   */
  private List<Parameter> parameters(
      Model model, Map<String, Double> fitted, Map<String, Double> seen) {
    List<String> names = model.parameters().stream().map(Parameter::name).toList();
    request
        .values()
        .forEach((name, value) -> {
          if (!names.contains(name)) {
            throw HotloopException.badInput(
                model.name() + " has no parameter " + name + ".",
                names.isEmpty()
                    ? "It has none."
                    : "Did you mean "
                        + Spelling.nearest(name, names).orElseThrow()
                        + "? It has: "
                        + model.parameters().stream()
                            .filter(each -> each.kind() != Parameter.Kind.MACHINE)
                            .map(Parameter::name)
                            .collect(Collectors.joining(", "))
                        + ".");
          }
        });
    return model.parameters().stream()
        .map(parameter -> {
          Double shown = seen.getOrDefault(parameter.name(), fitted.get(parameter.name()));
          Parameter filled =
              shown == null
                  ? parameter
                  : new Parameter(
                      parameter.name(), parameter.kind(), shown, Calibration.meaning(parameter));
          Double set = request.values().get(parameter.name());
          return set == null
              ? filled
              : new Parameter(
                  parameter.name(),
                  parameter.kind(),
                  set,
                  parameter.meaning().replaceFirst(", by .*", ""));
        })
        .toList();
  }

  private static List<ModelResult.Measured> measured(
      Predictor predictor, List<Parameter> parameters, Probe.Reading reading) {
    double[] values =
        predictor.typical(
            parameters.stream()
                .map(each ->
                    reading.values().containsKey(each.name())
                        ? each.withValue(requireNonNull(reading.values().get(each.name())))
                        : each)
                .toList());
    return predictor.scaling(values, List.copyOf(reading.seconds().keySet())).stream()
        .map(point ->
            new ModelResult.Measured(
                (int) point.threads(),
                requireNonNull(reading.seconds().get((int) point.threads())),
                point.time(),
                point.contentionFree(),
                reading.values()))
        .toList();
  }

  private List<ModelResult.Loop> loops(SourceModel source, Compiled compiled) {
    var places = new HashSet<List<Object>>();
    return source.loops().stream()
        .filter(loop -> places.add(List.of(loop.place(), loop.region())))
        .limit(MOST_LOOPS)
        .sorted(
            Comparator.comparing((SourceModel.Loop loop) -> loop.place().file())
                .thenComparingInt(loop -> loop.place().line()))
        .map(loop ->
            new ModelResult.Loop(
                project.displayName(loop.place().file()),
                loop.place().line(),
                loop.region(),
                shortened(
                    new Printer(Notation.TEXT, source.model())
                        .of(compiled.formula(new Task.Delay(loop.trips()), loop.around()))),
                shortened(
                    new Printer(Notation.TEXT, source.model())
                        .of(compiled.formula(loop.task(), loop.around())))))
        .toList();
  }

  private static String shortened(String formula) {
    return formula.length() > LONGEST_FORMULA
        ? formula.substring(0, LONGEST_FORMULA) + "…"
        : formula;
  }

  private static CodeSnapshot snapshot(Stream<String> files) {
    return new CodeSnapshot(
        files.distinct().flatMap(file -> SourceListings.onDisk(file).stream()).toList(),
        List.of(),
        List.of(),
        List.of());
  }
}
