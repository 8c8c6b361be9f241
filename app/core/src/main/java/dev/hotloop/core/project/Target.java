package dev.hotloop.core.project;

import dev.hotloop.core.text.Formats;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Another machine that a project can be built for.
 *
 * @param access how to run there; null if the target only describes a processor
 * @param triple empty to leave it open
 * @param cpu empty to leave it open
 * @param sysroot a folder with its headers and libraries, from the project's root; may be empty
 * @param files what the program reads, from the project's root; empty for the folder that it runs
 *     in
 */
public record Target(
    String name,
    @Nullable Access access,
    String triple,
    String cpu,
    String sysroot,
    List<String> files) {
  public static final Target LOCAL = new Target("local", null, "", "");

  public Target(String name, @Nullable Access access, String triple, String cpu) {
    this(name, access, triple, cpu, "", List.of());
  }

  /** How it is reached and what it is, in a few words. */
  public String describe() {
    String way =
        switch (access) {
          case Ssh ssh -> "ssh " + ssh.destination();
          case Slurm slurm ->
              ("Slurm " + slurm.partition()).strip()
                  + ", "
                  + Formats.counted(slurm.nodes(), "node", "nodes");
          case null -> equals(LOCAL) ? "this machine" : "not at hand";
        };
    return Stream.of(way, triple, cpu)
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(", "));
  }

  public sealed interface Access {}

  /** A destination as OpenSSH's client takes it. */
  public record Ssh(String destination) implements Access {}

  /**
   * A Slurm partition.
   *
   * @param partition empty for the cluster's default
   * @param nodes how many a search may use at once
   * @param options more for srun and sbatch, such as an account
   */
  public record Slurm(String partition, int nodes, List<String> options) implements Access {
    public static final int USUAL_NODES = 4;
    public static final int MOST_NODES = 1000;

    public Slurm(String partition) {
      this(partition, USUAL_NODES, List.of());
    }
  }
}
