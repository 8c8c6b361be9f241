package dev.hotloop.core.project;

import dev.hotloop.core.HotloopException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tomlj.MutableTomlTable;
import org.tomlj.Toml;

/** Reads and changes the {@code [targets.NAME]} tables of a project file. */
public final class TargetTables {
  private TargetTables() {}

  /**
   * A file's text with one target added, changed or removed.
   *
   * @param replaced the name of the one that goes; empty for none
   * @param target null to put none in its place
   */
  public static String edited(Path file, String text, String replaced, @Nullable Target target) {
    MutableTomlTable document = Toml.parse(text);
    if (!replaced.isEmpty() && (target == null || !target.name().equals(replaced))) {
      document.remove(List.of("targets", replaced));
    }
    if (target != null) {
      List<String> path = List.of("targets", target.name());
      if (!target.name().equals(replaced) && document.contains(path)) {
        throw HotloopException.badInput(
            "There is a target named " + target.name() + " already.", "");
      }
      fill(document.getOrCreateTable(path), target);
    }
    String changed = document.toToml();
    var _ = ProjectFile.parse(file, changed).targets();
    return changed;
  }

  private static void fill(MutableTomlTable table, Target target) {
    put(table, "ssh", target.access() instanceof Target.Ssh ssh ? ssh.destination() : "");
    if (target.access() instanceof Target.Slurm slurm) {
      if (!table.contains("slurm")) {
        table.set(List.of("slurm"), MutableTomlTable.createInline());
      }
      MutableTomlTable settings = table.getOrCreateTable(List.of("slurm"));
      put(settings, "partition", slurm.partition());
      put(settings, "nodes", (long) slurm.nodes());
      put(settings, "options", slurm.options());
    } else {
      put(table, "slurm", "");
    }
    put(table, "triple", target.triple());
    put(table, "cpu", target.cpu());
    put(table, "sysroot", target.sysroot());
    put(table, "files", target.files());
  }

  private static void put(MutableTomlTable table, String key, Object value) {
    if (!value.equals(table.get(List.of(key)))) {
      ProjectEditor.put(table, key, value.equals("") || value.equals(List.of()) ? null : value);
    }
  }

  static Target read(TomlSection targets, String name) {
    if (ProjectKeys.TARGET.contains(name) && targets.value(name) instanceof String) {
      throw targets
          .place(name)
          .failure(
              "The target has no name.", "Head its keys with [targets.NAME], as in [targets.pi].");
    }
    if (name.equals(Target.LOCAL.name())) {
      throw targets.place(name).failure("That name stands for this machine.", "Choose another.");
    }
    TomlSection target = targets.section(name).allowing(ProjectKeys.TARGET);
    target.atMostOne("ssh", "slurm");
    Target.Access access = null;
    if (target.has("ssh")) {
      if (!target.name("ssh").matches("[^-\\s]\\S*")) {
        throw target
            .place("ssh")
            .failure(
                "This is not an SSH destination.",
                "Write host or user@host. Ports, keys and other options go in ~/.ssh/config.");
      }
      access = new Target.Ssh(target.name("ssh"));
    } else if (target.has("slurm")) {
      TomlSection slurm =
          target.section("slurm").allowing(List.of("partition", "nodes", "options"));
      List<String> options = slurm.texts("options");
      for (int i = 0; i < options.size(); i++) {
        if (!options.get(i).matches("--[a-z][^=\\s]*(=.*)?")) {
          throw slurm
              .place("options", i)
              .failure(
                  "This is not one of Slurm's long options.",
                  "Write each with its value, as in \"--account=physics\".");
        }
        if (options.get(i).matches("--(job-name|clusters?|array|wait|wrap)(=.*)?")) {
          throw slurm
              .place("options", i)
              .failure("With this option Hotloop could not follow its jobs.", "Remove it.");
        }
      }
      access =
          new Target.Slurm(
              slurm.name("partition"),
              slurm.has("nodes")
                  ? (int) slurm.integer("nodes", 1, Target.Slurm.MOST_NODES)
                  : Target.Slurm.USUAL_NODES,
              options);
    }
    return new Target(
        name,
        access,
        target.name("triple"),
        target.name("cpu"),
        target.name("sysroot"),
        target.texts("files"));
  }
}
