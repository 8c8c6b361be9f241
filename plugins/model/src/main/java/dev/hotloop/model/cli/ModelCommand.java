package dev.hotloop.model.cli;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.model.analysis.Compiled;
import dev.hotloop.model.analysis.Simulator;
import dev.hotloop.model.language.ModelFiles;
import dev.hotloop.model.language.Parameter;
import dev.hotloop.model.study.ModelRequest;
import dev.hotloop.model.study.ModelResult;
import dev.hotloop.model.study.Modeller;
import dev.hotloop.model.study.Study;
import dev.hotloop.model.text.Exports;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code hotloop model}. */
@CommandLine.Command(
    name = "model",
    footer = {"", "Example:", "  hotloop model . --function solve --set n=1000 --set P=64"},
    description = {
      "Compile a parallel program into a formula for its run time, contention included.",
      "PATH is C or C++ with OpenMP, or a .pam model. P is the number of threads."
    })
public final class ModelCommand implements ProjectCommand {

  @CommandLine.Option(
      names = "--function",
      paramLabel = "NAME",
      description = "The function to model (default: the outermost one with OpenMP).")
  @Nullable String function;

  @CommandLine.Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description = "Give a parameter of the program or of the machine a value.")
  List<String> settings = new ArrayList<>();

  @CommandLine.Option(
      names = "--machine",
      paramLabel = "FILE",
      description = "A .pam file with another machine's figures or processes.")
  @Nullable Path machine;

  @CommandLine.Option(
      names = "--calibrate",
      description = "Fit the loops' costs, trips and odds to a run on one thread, and keep them.")
  boolean calibrate;

  @CommandLine.Option(
      names = "--measure",
      description = "Time the function with each number of threads, beside the prediction.")
  boolean measure;

  @CommandLine.Option(
      names = "--simulate",
      description = "Also run the model in a discrete-event simulator.")
  boolean simulate;

  @CommandLine.Option(
      names = "--export",
      paramLabel = "FORMAT",
      description = "Print only the formula, as text, latex or python; or the model, as pam.")
  Exports.@Nullable Format export;

  private record Document(String text, ModelResult json) implements Report {}

  @Override
  public Report run(Workspace workspace, Job job) {
    Study study =
        Modeller.study(
            workspace, new ModelRequest(function, values(), machine, calibrate, measure), job);
    ModelResult result = study.result();
    Compiled compiled = study.predictor().compiled();
    // A model that is only a file needs no store beside it.
    if (!workspace.project().scope().endsWith(ModelFiles.ENDING)) {
      study.save(workspace.store(), job);
    }
    if (simulate && !result.unset().isEmpty()) {
      throw HotloopException.badInput(
          "A simulation needs a value for " + String.join(", ", result.unset()) + ".",
          "Give each with --set.");
    }
    if (simulate) {
      job.progress("Simulating");
      result = result.withSimulated(Simulator.time(compiled.model(), study.values(), job));
    }
    if (export == null) {
      return new ModelReport(result, study.predictor());
    }
    return new Document(Exports.document(export, compiled, result.parameters()), result);
  }

  private Map<String, Double> values() {
    var values = new LinkedHashMap<String, Double>();
    for (String setting :
        settings.stream()
            .flatMap(each -> Stream.of(each.split(",(?=\\s*[\\p{L}_]\\w*\\s*=)", -1)))
            .toList()) {
      OptionalDouble value = Parameter.parse(setting.substring(setting.indexOf('=') + 1));
      if (!setting.contains("=") || value.isEmpty()) {
        throw HotloopException.badInput(
            "--set " + setting + " is not a name with a number that is not negative.",
            "Write it as in --set N=1000 or --set N=1e9.");
      }
      values.put(setting.substring(0, setting.indexOf('=')).strip(), value.getAsDouble());
    }
    return values;
  }
}
