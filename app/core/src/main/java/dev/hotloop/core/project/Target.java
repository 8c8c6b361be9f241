package dev.hotloop.core.project;

import java.util.List;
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

  public sealed interface Access {}

  /** A destination as OpenSSH's client takes it. */
  public record Ssh(String destination) implements Access {}

  /** A Slurm partition; empty for the cluster's default. */
  public record Slurm(String partition) implements Access {}
}
