package dev.hotloop.tuning.cli;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Installation;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.PlainCommand;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.tuning.features.Features;
import dev.hotloop.tuning.model.Model;
import dev.hotloop.tuning.model.ModelFile;
import dev.hotloop.tuning.train.Corpus;
import dev.hotloop.tuning.train.Series;
import dev.hotloop.tuning.train.TrainingFolders;
import dev.hotloop.tuning.train.evaluate.Census;
import dev.hotloop.tuning.train.evaluate.Evaluation;
import dev.hotloop.tuning.train.fit.Trainer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code hotloop train}. */
@Command(
    name = "train",
    description = {
      "Train the predictor that guides `hotloop tune`, and evaluate it on held-out programs.",
      "It resumes where it was stopped."
    })
public final class TrainCommand implements PlainCommand {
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
    Path file =
        Objects.requireNonNullElse(output, update ? ModelFile.shippedSource() : ModelFile.users())
            .toAbsolutePath();
    Toolchain toolchain = Toolchain.discover();
    if (collect) {
      folders.collect(toolchain, job);
    }
    List<Series> programs = folders.load(toolchain, job);
    Census training = Census.of(programs.stream().filter(series -> !series.isHeldOut()).toList());
    if (training.families() < 2) {
      throw HotloopException.badInput(
          "Training needs measurements of two families that are not held out, and "
              + from
              + " has "
              + training.families()
              + ".",
          "Measure its corpus with --collect, or name another folder with --from.");
    }
    Model model =
        evaluate ? present(job) : Trainer.train(programs, Features.NAMES, folders.networks(), job);
    if (!evaluate) {
      ModelFile.write(model, file);
    }
    return new TrainReport(
        evaluate ? null : file.toString(),
        model.platforms(),
        Census.of(programs),
        training,
        Evaluation.of(model, programs, job).orElse(null));
  }

  private void checkUsage() {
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

  private static Model present(Job job) {
    return ModelFile.present(ModelFile.users(), job::note)
        .orElseThrow(() ->
            HotloopException.badInput(
                "There is no model to evaluate: the shipped one is missing or does not fit.",
                "Run `hotloop train`."));
  }
}
