package dev.hotloop.shell.window.job;

import dev.hotloop.shell.window.controls.Controls;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import org.controlsfx.control.StatusBar;

/** The bar at the bottom: the running job at the left, lasting remarks at the right. */
public final class JobStatusBar extends StatusBar {
  private final ProgressBar bar = new ProgressBar(0);
  private final Label elapsed = Controls.label("", "elapsed");
  private final HBox running;
  private final Map<String, String> remarks = new LinkedHashMap<>();

  public JobStatusBar(Jobs jobs) {
    setId("status-bar");
    var cancel = new Button("Cancel");
    cancel.setId("cancel");
    cancel.setOnAction(_ -> jobs.cancelShown());
    running = new HBox(cancel, bar, elapsed);
    running.getStyleClass().add("running");
    getLeftItems().add(running);
    Runnable update = () -> show(jobs.status().getValue(), jobs.outcome().getValue());
    jobs.status().subscribe(_ -> update.run());
    jobs.outcome().subscribe(_ -> update.run());
  }

  private void show(Optional<Jobs.Status> job, String outcome) {
    Controls.setShown(running, job.isPresent());
    setText(job.map(JobStatusBar::describe).orElse(outcome.isEmpty() ? "Ready" : outcome));
    job.ifPresent(status -> {
      // Never indeterminate: without a GPU its animation keeps a core busy beside the timed
      // program.
      bar.setProgress(Math.clamp(status.fraction(), 0, 1));
      elapsed.setText(
          String.format(Locale.ROOT, "%d:%02d", status.seconds() / 60, status.seconds() % 60));
    });
  }

  private static String describe(Jobs.Status status) {
    return status.title()
        + (status.step().isEmpty() ? "" : "  ·  " + status.step())
        + (status.waiting() > 0 ? "  (" + status.waiting() + " more waiting)" : "");
  }

  /** Sets a remark, or removes it if the text is empty. */
  public void setRemark(String id, String text) {
    remarks.put(id, text);
    getRightItems()
        .setAll(
            remarks.values().stream()
                .filter(remark -> !remark.isEmpty())
                .map(remark -> Controls.label(remark, "remark"))
                .toList());
  }

  public void clearRemarks() {
    remarks.clear();
    getRightItems().clear();
  }
}
