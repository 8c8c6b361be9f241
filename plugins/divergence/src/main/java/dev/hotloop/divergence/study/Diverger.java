package dev.hotloop.divergence.study;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.project.KernelLaunch;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectFile;
import dev.hotloop.core.project.Target;
import dev.hotloop.divergence.code.Builtin;
import dev.hotloop.divergence.code.Unit;
import dev.hotloop.divergence.front.KernelCompiler;
import dev.hotloop.divergence.fuse.Fuser;
import dev.hotloop.divergence.gpu.Gpu;
import dev.hotloop.divergence.kernel.KernelNames;
import dev.hotloop.divergence.kernel.LaunchDrafter;
import dev.hotloop.divergence.kernel.Survey;
import dev.hotloop.divergence.run.Simulator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Carries out a {@link DivergeRequest}, and stores what it finds. */
public final class Diverger {
  private final Project project;
  private final KernelCompiler compiler;
  private final DivergeRequest request;
  private final Job job;

  private Diverger(KernelCompiler compiler, DivergeRequest request, Job job) {
    this.project = compiler.project();
    this.compiler = compiler;
    this.request = request;
    this.job = job;
  }

  public static Study study(Workspace workspace, DivergeRequest request, Job job) {
    try (var compiler = new KernelCompiler(workspace.project(), workspace.toolchain())) {
      Study study = new Diverger(compiler, request, job).study();
      study.save(workspace.store(), job);
      return study;
    }
  }

  private Study study() {
    if (request.gpu() != null && request.settings().width() > Builtin.NARROW_WIDTH) {
      throw HotloopException.badInput(
          "An NVIDIA GPU has warps of 32 lanes.", "Leave out either the width or the GPU.");
    }
    List<Unit> units = compiler.units(job);
    Map<Unit, Map<String, List<KernelLaunch>>> chosen =
        new KernelNames(project, units).assign(request.kernel());
    if (request.needsLaunch()
        && chosen.values().stream()
            .flatMap(kernels -> kernels.values().stream())
            .allMatch(List::isEmpty)) {
      throw new HotloopException(
          HotloopException.Kind.BAD_INPUT,
          "There is no [[launch]] to run"
              + (request.kernel() == null ? "." : " for " + request.kernel() + "."),
          LaunchDrafter.draft(project, List.copyOf(chosen.keySet()), job).strip(),
          "Add one like this to "
              + ProjectFile.NAME
              + ". Where there is no such file yet, `hotloop init` writes one.");
    }
    Exports.requireFolder(request.export());
    Exports.requireFolder(request.buffers());
    job.progress("Analysing the kernels");
    long start = System.nanoTime();
    List<Survey> surveys =
        chosen.entrySet().stream()
            .map(unit -> new Survey(unit.getKey(), unit.getValue(), request.settings()))
            .toList();
    double seconds = (System.nanoTime() - start) / 1e9;
    var exports = new Exports(compiler, job);
    var rows = new StudyBuilder(project);
    for (Survey survey : surveys) {
      Examined examined = examine(survey);
      Optional.ofNullable(request.export()).ifPresent(folder -> exports.code(examined, folder));
      Optional.ofNullable(request.buffers()).ifPresent(folder -> exports.buffers(examined, folder));
      rows.add(examined);
    }
    return rows.finish(exports.written(), seconds);
  }

  private Examined examine(Survey survey) {
    boolean simulate = request.needsLaunch() || request.fuse();
    List<Survey.Run> runs =
        simulate
            ? survey.simulate(new Simulator.Mode(request.everyLane(), request.fuse()), job)
            : List.of();
    var examined =
        new Examined(
            survey,
            runs,
            request.fuse() ? Fuser.fuse(compiler, new Fuser.Version(survey, runs), job) : null,
            List.of());
    Target machine = request.gpu();
    if (machine == null || runs.isEmpty()) {
      return examined;
    }
    var gpu =
        new Gpu(compiler, machine, survey.unit(), request.fuse() ? examined.fused() : null, job);
    return new Examined(
        survey,
        runs,
        examined.fusion(),
        runs.stream()
            .map(run -> gpu.run(run.kernel(), run.launch(), examined.isFused(run.kernel())))
            .toList());
  }
}
