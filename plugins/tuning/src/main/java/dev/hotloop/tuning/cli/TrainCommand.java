package dev.hotloop.tuning.cli;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Installation;
import dev.hotloop.core.Provenance;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.PlainCommand;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.remote.Device;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.tuning.features.Features;
import dev.hotloop.tuning.model.Model;
import dev.hotloop.tuning.model.ModelFile;
import dev.hotloop.tuning.model.ModelShelf;
import dev.hotloop.tuning.model.Platforms;
import dev.hotloop.tuning.train.Corpus;
import dev.hotloop.tuning.train.DataSet;
import dev.hotloop.tuning.train.Series;
import dev.hotloop.tuning.train.TrainingFolders;
import dev.hotloop.tuning.train.collect.Bench;
import dev.hotloop.tuning.train.collect.MeasuredBench;
import dev.hotloop.tuning.train.collect.SimulatedBench;
import dev.hotloop.tuning.train.evaluate.Census;
import dev.hotloop.tuning.train.evaluate.Evaluation;
import dev.hotloop.tuning.train.fit.Adapter;
import dev.hotloop.tuning.train.fit.Trainer;
import dev.hotloop.tuning.train.simulate.SimulatedCore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hotloop train}. */
@Command(
    name = "train",
    footer = {"", "Examples:", "  hotloop train --collect", "  hotloop train --target pi"},
    description = {
      "Train the predictor that guides `hotloop tune`, and evaluate it on held-out programs.",
      "It resumes where it was stopped."
    })
public final class TrainCommand implements PlainCommand {
  private static final int USUAL_PROGRAMS = 30;

  @Option(
      names = "--from",
      paramLabel = "DIR",
      description = "The training folder, with corpus and data (default: Hotloop's own).")
  Path from = Installation.home().resolve("training");

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description = "Write the model here, and not where `hotloop tune` finds it.")
  @Nullable Path output;

  @Option(
      names = "--work",
      paramLabel = "DIR",
      description = "Where finished steps are kept (default: in your cache folder).")
  Path work = Installation.cacheDirectory().resolve("training");

  @Option(
      names = "--collect",
      description =
          "First measure the corpus on this machine, which adds its platform. Takes long, and needs a quiet machine.")
  boolean collect;

  @Option(
      names = "--target",
      paramLabel = "NAME",
      description = "Adapt the model to a target of the project at PATH, from measurements there.")
  @Nullable String target;

  @Parameters(
      paramLabel = "PATH",
      arity = "0..1",
      description = "The project that names the target (default: this folder).")
  @Nullable Path path;

  @Option(
      names = "--simulate",
      paramLabel = "CPU",
      description = "Adapt the model to a core that is not at hand, from simulated times.")
  @Nullable String simulate;

  @Option(
      names = "--programs",
      paramLabel = "N",
      description = "How many programs to adapt it on, with 15 candidates each (default: 30).")
  @Nullable Integer programs;

  @Option(names = "--evaluate", description = "Only evaluate the present model.")
  boolean evaluate;

  @Option(
      names = "--update",
      description =
          "For Hotloop's developers: write the training folder's feature table and the shipped model, and collect into its data.")
  boolean update;

  @Override
  public Report run(Job job) {
    checkUsage();
    var folders =
        new TrainingFolders(
            from.toAbsolutePath().normalize(),
            update ? null : Installation.dataDirectory().resolve("training"),
            work.toAbsolutePath().normalize());
    Toolchain toolchain = Toolchain.discover();
    if (simulate != null) {
      SimulatedCore core = SimulatedCore.named(simulate);
      return adapt(
          folders,
          core.cpu(),
          Provenance.SIMULATED,
          () -> new SimulatedBench(core, folders.anyProject(), toolchain, job),
          toolchain,
          job);
    }
    if (target != null) {
      try (var device =
          new Device(folders.anyProject(), chosenTarget(target, job), toolchain, job)) {
        if (device.target().access() == null) {
          throw device.cannotRun();
        }
        if (device.hasUnlikeCores(job)) {
          job.note(target + ": " + Device.UNLIKE_CORES);
        }
        String platform = Platforms.of(device, toolchain, job);
        return adapt(
            folders,
            platform,
            Provenance.MEASURED,
            () -> new MeasuredBench(platform, toolchain, device),
            toolchain,
            job);
      }
    }
    if (collect) {
      folders.collect(toolchain, job);
    }
    List<Series> series = requireEnough(folders.load(toolchain, job));
    return report(
        evaluate
            ? present(ModelFile.present(ModelFile.users(), job::note))
            : Trainer.train(series, Features.NAMES, folders.networks(), job),
        shelf().general(),
        Provenance.MEASURED,
        series,
        job);
  }

  private Report adapt(
      TrainingFolders folders,
      String platform,
      Provenance labels,
      Supplier<Bench> bench,
      Toolchain toolchain,
      Job job) {
    boolean asked = collect || programs != null;
    DataSet data = folders.adaptation(platform, labels, asked);
    boolean labelling =
        asked
            || (!evaluate
                && (data.families().isEmpty() || !data.folder().startsWith(folders.training())));
    List<Series> series =
        requireEnough(
            folders.complete(
                data,
                labelling ? bench.get() : null,
                Objects.requireNonNullElse(programs, USUAL_PROGRAMS),
                toolchain,
                job));
    // A device's model starts from the simulation of its core, and never from its own last version.
    Model start =
        present(
            ModelShelf.users()
                .adapted(platform, evaluate ? labels : Provenance.SIMULATED, job::note)
                .filter(_ -> evaluate || labels == Provenance.MEASURED)
                .map(ModelShelf.Choice::model)
                .or(() -> ModelFile.present(shelf().general(), job::note)));
    return report(
        evaluate ? start : Adapter.adapt(start, series, job),
        shelf().file(platform, labels),
        labels,
        series,
        job);
  }

  private ModelShelf shelf() {
    return update ? new ModelShelf(ModelFile.shippedSource()) : ModelShelf.users();
  }

  /** The corpus needs none of the project's files. */
  private Target chosenTarget(String name, Job job) {
    Project project = ProjectLoader.open(Objects.requireNonNullElse(path, Path.of(".")), job);
    Target found =
        project.targets().stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow(() ->
                HotloopException.badInput(
                    project.name() + " has no [targets." + name + "].",
                    "For this machine there is --collect."));
    return new Target(
        name,
        found.access(),
        found.triple(),
        found.cpu(),
        found.sysroot().isEmpty() ? "" : project.root().resolve(found.sysroot()).toString(),
        List.of());
  }

  private List<Series> requireEnough(List<Series> series) {
    int families = trained(series).families();
    if (families < 2) {
      throw HotloopException.badInput(
          "Training needs measurements of two families that are not held out, and there "
              + (families == 1 ? "is one." : "are none."),
          target != null || simulate != null
              ? "Take more with --programs."
              : "Measure the corpus with --collect, or name another folder with --from.");
    }
    return series;
  }

  private static Census trained(List<Series> series) {
    return Census.of(series.stream().filter(each -> !each.isHeldOut()).toList());
  }

  private Report report(
      Model model, Path usualFile, Provenance labels, List<Series> series, Job job) {
    Path file = Objects.requireNonNullElse(output, usualFile).toAbsolutePath();
    if (!evaluate) {
      ModelFile.write(model, file);
    }
    return new TrainReport(
        evaluate ? null : file.toString(),
        model.platforms(),
        labels,
        Census.of(series),
        trained(series),
        Evaluation.of(model, series, job).orElse(null));
  }

  private void checkUsage() {
    if (target != null && (simulate != null || update)) {
      throw HotloopException.badInput(
          "--target does not go with " + (update ? "--update." : "--simulate."), "");
    }
    if (path != null && target == null) {
      throw HotloopException.badInput(
          "A PATH is only for --target.", "A training folder is named with --from.");
    }
    if (programs != null && (programs < 2 || (target == null && simulate == null))) {
      throw HotloopException.badInput(
          "--programs takes 2 or more, and goes with --target or --simulate.", "");
    }
    if (evaluate && (update || output != null)) {
      throw HotloopException.badInput(
          "--evaluate writes no model.",
          "Leave out " + (update ? "--update" : "--output") + ", or --evaluate.");
    }
    if (!Files.isDirectory(Corpus.under(from).folder())) {
      throw HotloopException.badInput(
          from + " is not a training folder: it has no corpus.",
          "Name one that holds corpus/FAMILY/NAME.c with --from.");
    }
    if (output != null
        && (Files.isDirectory(output)
            || !Files.isDirectory(output.toAbsolutePath().resolveSibling(".")))) {
      throw HotloopException.badInput(
          "--output cannot write " + output + ".", "Name a file in a folder that exists.");
    }
    if (output != null
        && Files.exists(output)
        && !(Files.isRegularFile(output) && output.toFile().length() == 0)
        && !ModelFile.isModel(output)) {
      throw HotloopException.badInput(
          "--output would replace " + output + ", which is not a model that Hotloop wrote.",
          "Name another file, or delete that one first.");
    }
    if (Files.exists(work) && !Files.isDirectory(work)) {
      throw HotloopException.badInput(
          "--work " + work + " is not a folder.", "Name a folder, which need not exist yet.");
    }
  }

  private static Model present(Optional<Model> model) {
    return model.orElseThrow(() ->
        HotloopException.badInput(
            "There is no model at hand: the shipped one is missing or does not fit.",
            "Run `hotloop train`."));
  }
}
