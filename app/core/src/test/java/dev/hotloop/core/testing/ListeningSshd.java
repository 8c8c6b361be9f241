package dev.hotloop.core.testing;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.toolchain.Toolchain;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** {@link TestSshd}'s server, on a port of the loopback interface. */
public final class ListeningSshd implements AutoCloseable {
  private final Path folder;
  private final Toolchain toolchain;
  private final int port;
  private Process server;

  public ListeningSshd(Path folder) throws IOException {
    this.folder = folder;
    toolchain = TestSshd.in(folder);
    try (var free = new java.net.ServerSocket(0, 1, java.net.InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path config = folder.resolve("ssh_config");
    Files.writeString(
        config,
        Files.readString(config)
            .replaceFirst(
                "ProxyCommand .*",
                "ProxyCommand none\nHostName 127.0.0.1\nPort "
                    + port
                    + "\nHostKeyAlias "
                    + TestSshd.HOST));
    start();
  }

  public Toolchain toolchain() {
    return toolchain;
  }

  /** Returns once it listens. */
  public void start() {
    Path log = folder.resolve("log");
    try {
      server =
          new ProcessBuilder(
                  "/usr/sbin/sshd",
                  "-D",
                  "-e",
                  "-f",
                  folder + "/sshd_config",
                  "-o",
                  "ListenAddress=127.0.0.1:" + port,
                  "-o",
                  "PidFile=none")
              .redirectError(log.toFile())
              .start();
      while (!Files.readString(log).contains("listening")) {
        if (!server.isAlive()) {
          throw new IOException(Files.readString(log));
        }
        Job.silent().sleep(Duration.ofMillis(20));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Kills it with its connections. */
  @Override
  public void close() {
    List<ProcessHandle> connections =
        server
            .descendants()
            .filter(process -> process.info().command().orElse("").contains("sshd"))
            .toList();
    server.destroyForcibly().onExit().join();
    connections.forEach(ProcessHandle::destroyForcibly);
  }
}
