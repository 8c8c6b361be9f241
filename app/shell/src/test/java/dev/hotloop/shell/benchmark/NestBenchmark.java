package dev.hotloop.shell.benchmark;

import dev.hotloop.core.Installation;
import dev.hotloop.core.code.nest.FileNests;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.core.code.nest.NestReader;
import dev.hotloop.core.code.worker.NativeWorker;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.machine.Machine;
import dev.hotloop.core.machine.Machines;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.tiling.model.Geometry;
import dev.hotloop.tiling.poly.Analysis;
import dev.hotloop.tiling.poly.Survey;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** How long the dependences, the guard and all the orders of each kernel's nest take. */
final class NestBenchmark {
  private static final double MOST_SECONDS = 2;
  private static final long UNKNOWN_SIZE = 1000;

  private NestBenchmark() {}

  static List<Figure> measure() {
    Toolchain toolchain = Toolchain.discover();
    Job job = Job.silent();
    Machine machine = Machines.local(toolchain, Installation.dataDirectory(), job);
    var seconds = new ArrayList<Double>();
    try (var worker = new NativeWorker()) {
      var analysis = new Analysis(worker, job);
      for (Path kernel : TilingSuite.kernels()) {
        FileNests file =
            NestReader.read(
                ProjectLoader.open(kernel).build().units().getFirst(), toolchain, worker, job);
        Nest nest = file.nests().getFirst();
        List<Long> sizes =
            nest.sizes().stream()
                .map(size -> Objects.requireNonNullElse(size.value(), UNKNOWN_SIZE))
                .toList();
        long start = System.nanoTime();
        Survey survey = ((Analysis.Found<Survey>) analysis.survey(nest, file.target())).value();
        var _ = analysis.orders(new Geometry(nest, sizes), survey, machine, file.target());
        seconds.add(Figure.secondsSince(start));
      }
    }
    return List.of(
        Figure.seconds("The analysis of a nest, median", Figure.median(seconds), MOST_SECONDS),
        Figure.seconds("  the slowest", Collections.max(seconds), MOST_SECONDS));
  }
}
