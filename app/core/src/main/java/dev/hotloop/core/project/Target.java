package dev.hotloop.core.project;

import org.jspecify.annotations.Nullable;

/**
 * Another machine that a project can be built for.
 *
 * @param access how to run there; null if the target only describes a processor
 * @param triple empty to leave it open
 * @param cpu empty to leave it open
 */
public record Target(String name, @Nullable Access access, String triple, String cpu) {
  public static final Target LOCAL = new Target("local", null, "", "");

  public sealed interface Access {}

  /** A destination as OpenSSH's client takes it. */
  public record Ssh(String destination) implements Access {}

  /** A Slurm partition; empty for the cluster's default. */
  public record Slurm(String partition) implements Access {}
}
