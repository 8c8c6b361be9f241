package dev.hotloop.tuning;

import dev.hotloop.core.plugin.PlainCommand;
import dev.hotloop.core.plugin.Plugin;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.tuning.cli.CompareCommand;
import dev.hotloop.tuning.cli.ExportCommand;
import dev.hotloop.tuning.cli.PredictCommand;
import dev.hotloop.tuning.cli.StepsCommand;
import dev.hotloop.tuning.cli.TrainCommand;
import dev.hotloop.tuning.cli.TuneCommand;
import dev.hotloop.tuning.compare.CompareSummarizer;
import dev.hotloop.tuning.export.WrapperExporter;
import dev.hotloop.tuning.search.TuneSummarizer;
import dev.hotloop.tuning.search.TuningRemedy;
import java.util.List;

/** Compares pass lists, recipes, patches and the user's own edits. */
public final class TuningPlugin implements Plugin {
  public static final String ID = "tuning";

  @Override
  public String id() {
    return ID;
  }

  @Override
  public String name() {
    return "Tuning";
  }

  @Override
  public int apiLevel() {
    return 1;
  }

  @Override
  public int order() {
    return 20;
  }

  @Override
  public List<ProjectCommand> commands() {
    return List.of(
        new CompareCommand(),
        new TuneCommand(),
        new PredictCommand(),
        new ExportCommand(),
        new StepsCommand());
  }

  @Override
  public List<PlainCommand> plainCommands() {
    return List.of(new TrainCommand());
  }

  @Override
  public List<String> demoArguments() {
    return List.of("compare", "--passes", "O1", "--passes", "O3", "--budget", "3s");
  }

  @Override
  public List<Object> services() {
    return List.of(
        new TuningRemedy(), new WrapperExporter(), new TuneSummarizer(), new CompareSummarizer());
  }
}
