package dev.hotloop.core.testing;

import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A real one-node Slurm on loopback, with a key, ports and a configuration of its own. */
public final class TestSlurm implements AutoCloseable {
  public static final String PARTITION = "test";

  @SuppressWarnings("InlineFormatString") // It would bury the method.
  private static final String CONFIGURATION =
      """
      ClusterName=hotloop
      SlurmctldHost=%2$s(127.0.0.1)
      SlurmUser=%3$s
      SlurmdUser=%3$s
      SlurmctldPort=%4$d
      SlurmdPort=%5$d
      AuthType=auth/munge
      AuthInfo=socket=%1$s/munge.socket
      CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
      StateSaveLocation=%1$s/state
      SlurmdSpoolDir=%1$s/spool
      SlurmctldPidFile=%1$s/slurmctld.pid
      SlurmdPidFile=%1$s/slurmd.pid
      ProctrackType=proctrack/linuxproc
      TaskPlugin=task/none
      MpiDefault=none
      MailProg=/bin/true
      ReturnToService=2
      KillWait=2
      SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
      SlurmdParameters=config_overrides
      NodeName=node NodeHostname=%2$s NodeAddr=127.0.0.1 CPUs=1
      PartitionName=test Nodes=node Default=YES MaxTime=INFINITE State=UP
      """;

  private final Path folder;
  private final List<Process> daemons = new ArrayList<>();

  /** Its folder has a short name, since it holds sockets. */
  public TestSlurm() throws IOException {
    folder = Files.createTempDirectory("slurm");
    try {
      start();
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
  }

  private void start() throws IOException {
    Files.createDirectory(folder.resolve("state"));
    Files.createDirectory(folder.resolve("spool"));
    try (var first = new java.net.ServerSocket(0, 1, java.net.InetAddress.getLoopbackAddress());
        var second = new java.net.ServerSocket(0, 1, java.net.InetAddress.getLoopbackAddress())) {
      Files.writeString(
          folder.resolve("slurm.conf"),
          CONFIGURATION.formatted(
              folder,
              "localhost",
              System.getProperty("user.name"),
              first.getLocalPort(),
              second.getLocalPort()));
    }
    for (String command : List.of("srun", "sbatch", "squeue", "scancel", "scontrol", "sinfo")) {
      var _ =
          TestProjects.write(
                  folder.resolve("bin/" + command),
                  "#!/bin/sh\nSLURM_CONF=%s/slurm.conf exec /usr/bin/%s \"$@\"\n"
                      .formatted(folder, command))
              .toFile()
              .setExecutable(true);
    }
    Files.writeString(folder.resolve("munge.key"), UUID.randomUUID().toString());
    Files.setPosixFilePermissions(
        folder.resolve("munge.key"),
        java.nio.file.attribute.PosixFilePermissions.fromString("rw-------"));
    daemon(
        "/usr/sbin/munged",
        "--foreground",
        "--force",
        "--key-file=" + folder + "/munge.key",
        "--socket=" + folder + "/munge.socket",
        "--pid-file=" + folder + "/munge.pid",
        "--seed-file=" + folder + "/munge.seed");
    await("munged", () -> Files.exists(folder.resolve("munge.socket")));
    daemon("/usr/sbin/slurmctld", "-D");
    await("slurmctld", () -> run("scontrol", "ping").contains("UP"));
    daemon("/usr/sbin/slurmd", "-D", "-N", "node");
    await("slurmd", () -> run("sinfo", "--noheader", "--format=%t").equals("idle"));
  }

  /** One whose Slurm commands reach this cluster, and no other. */
  public Toolchain toolchain() {
    Toolchain real = TestProjects.TOOLCHAIN;
    return new Toolchain(
        real.llvmHome(),
        real.llvmVersion(),
        Stream.concat(Stream.of(folder.resolve("bin")), real.searchPath().stream()).toList());
  }

  /** What one of Slurm's commands prints. */
  public String run(String command, String... arguments) {
    return Processes.run(Command.of(folder.resolve("bin/" + command), arguments), Job.silent())
        .stdout()
        .strip();
  }

  /** The numbers of the jobs that are in one of these states. */
  public List<String> jobs(String states) {
    return run("squeue", "--noheader", "--array", "--states=" + states, "--format=%i")
        .lines()
        .toList();
  }

  public void await(String what, BooleanSupplier condition) {
    for (int tries = 0; !condition.getAsBoolean(); tries++) {
      if (tries == 600) {
        throw new IllegalStateException(
            "Waited in vain for "
                + what
                + "\n"
                + String.join("\n", SourceText.lines(folder.resolve("log"))));
      }
      Job.silent().sleep(Duration.ofMillis(100));
    }
  }

  private void daemon(String... command) throws IOException {
    var builder =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()));
    builder.environment().put("SLURM_CONF", folder + "/slurm.conf");
    daemons.add(builder.start());
  }

  @Override
  public void close() {
    if (daemons.size() == 3) {
      run("scancel", "--partition=" + PARTITION);
      await("the jobs to end", () -> jobs("PENDING,RUNNING,COMPLETING").isEmpty());
    }
    daemons.forEach(daemon -> daemon.destroyForcibly().onExit().join());
    FileTrees.delete(folder);
  }
}
