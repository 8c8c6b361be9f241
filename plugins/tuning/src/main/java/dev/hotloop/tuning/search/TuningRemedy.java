package dev.hotloop.tuning.search;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.RemedyProvider;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.text.Formats;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.stage.Stage;

/** Offers tuning to whoever optimises a program as a whole. */
public final class TuningRemedy implements RemedyProvider {
  @Override
  public String name() {
    return "Tuning";
  }

  @Override
  public Stage stage() {
    return Stage.COMPILER;
  }

  @Override
  public Remedy propose(Workspace workspace, Request request, Job job) {
    Set<Path> sources =
        request.regions().stream()
            .filter(_ -> request.exclusive())
            .map(loop -> Path.of(loop.start().file()))
            .collect(Collectors.toSet());
    TuneResult result =
        Tuner.tune(
            workspace,
            TuneRequest.of(request.budget(), true, true, Set.of()).within(sources),
            new Steering(),
            TuningListener.NONE,
            job);
    return new Remedy(
        result.won() ? result.variant() : null,
        result.measurements()
            + " of "
            + Formats.counted(result.trials().size(), "list", "lists")
            + " timed",
        result.winners().stream()
            .filter(_ -> result.won())
            .flatMap(winner ->
                winner.changes().stream().map(part -> winner.file() + ": " + part.change()))
            .toList(),
        result.notes().stream()
            .filter(note ->
                !note.startsWith("No candidate beat")
                    && !note.startsWith("A run takes")
                    && !note.startsWith("The project names"))
            .toList());
  }
}
