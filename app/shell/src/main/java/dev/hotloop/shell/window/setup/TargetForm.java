package dev.hotloop.shell.window.setup;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.project.Target;
import dev.hotloop.shell.window.controls.Controls;
import java.util.List;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** The fields of one target. */
final class TargetForm extends VBox {
  private enum Way {
    SSH("Over SSH"),
    SLURM("Through Slurm"),
    NONE("Not at hand: only build for it");

    private final String label;

    Way(String label) {
      this.label = label;
    }

    @Override
    public String toString() {
      return label;
    }
  }

  private final TextField name = field("name", "pi");
  private final ComboBox<Way> way = new ComboBox<>();
  private final TextField host = field("ssh", "user@pi.local");
  private final TextField partition = field("partition", "the cluster's default");
  private final TextField nodes = field("nodes", "" + Target.Slurm.USUAL_NODES);
  private final TextField triple = field("triple", "aarch64-linux-gnu");
  private final TextField cpu = field("cpu", "cortex-a55");
  private final TextField sysroot = field("sysroot", "");

  /** Supplies the keys that have no field. */
  private Target edited = blank();

  TargetForm() {
    getStyleClass().add("form-fields");
    way.setId("target-way");
    way.getItems().setAll(Way.values());
    way.setMaxWidth(Double.MAX_VALUE);
    var ssh = new FormRow("Host", host, "Ports, keys and jump hosts go in ~/.ssh/config.");
    var slurm =
        new VBox(
            10,
            new FormRow("Partition", partition, ""),
            new FormRow("Nodes", nodes, "How many a search may use at once."));
    way.valueProperty()
        .subscribe(chosen -> {
          Controls.setShown(ssh, chosen == Way.SSH);
          Controls.setShown(slurm, chosen == Way.SLURM);
        });
    getChildren()
        .addAll(
            new FormRow("Name", name, ""),
            new FormRow("Reached", way, ""),
            ssh,
            slurm,
            new FormRow("Triple", triple, ""),
            new FormRow(
                "Processor",
                cpu,
                "By LLVM's names. A machine that can be reached is asked for what you leave out."),
            new FormRow(
                "Sysroot",
                sysroot,
                "A folder with its headers and libraries, if those installed here will not do."));
    show(edited);
  }

  static Target blank() {
    return new Target("", new Target.Ssh(""), "", "");
  }

  void show(Target target) {
    edited = target;
    name.setText(target.name());
    way.setValue(
        target.access() == null
            ? Way.NONE
            : target.access() instanceof Target.Ssh ? Way.SSH : Way.SLURM);
    host.setText(target.access() instanceof Target.Ssh ssh ? ssh.destination() : "");
    partition.setText(target.access() instanceof Target.Slurm slurm ? slurm.partition() : "");
    nodes.setText(target.access() instanceof Target.Slurm slurm ? "" + slurm.nodes() : "");
    triple.setText(target.triple());
    cpu.setText(target.cpu());
    sysroot.setText(target.sysroot());
  }

  /** The name of the target that is being changed; empty for a new one. */
  String replaces() {
    return edited.name();
  }

  /**
   * What is typed.
   *
   * @throws HotloopException if a field is missing or mistyped
   */
  Target target() {
    Target.Access access =
        switch (way.getValue()) {
          case SSH -> new Target.Ssh(required(host, "Name the host."));
          case SLURM ->
              new Target.Slurm(
                  partition.getText().strip(),
                  nodeCount(),
                  edited.access() instanceof Target.Slurm before ? before.options() : List.of());
          case NONE -> null;
        };
    return new Target(
        required(name, "Give the target a name."),
        access,
        triple.getText().strip(),
        cpu.getText().strip(),
        sysroot.getText().strip(),
        edited.files());
  }

  private int nodeCount() {
    String typed = nodes.getText().strip();
    if (!typed.matches("\\d{0,9}")) {
      throw HotloopException.badInput("The number of nodes must be a whole number.", "");
    }
    return typed.isEmpty() ? Target.Slurm.USUAL_NODES : Integer.parseInt(typed);
  }

  private static String required(TextField field, String complaint) {
    if (field.getText().isBlank()) {
      throw HotloopException.badInput(complaint, "");
    }
    return field.getText().strip();
  }

  private static TextField field(String id, String example) {
    var field = new TextField();
    field.setId("target-" + id);
    field.setPromptText(example);
    return field;
  }
}
