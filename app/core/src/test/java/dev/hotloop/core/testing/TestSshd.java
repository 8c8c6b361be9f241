package dev.hotloop.core.testing;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.toolchain.Toolchain;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A real OpenSSH server with keys of its own. It listens on no port: the client starts it for each
 * connection.
 */
public final class TestSshd {
  public static final String HOST = "test-host";

  private TestSshd() {}

  /** A toolchain whose {@code ssh} knows {@link #HOST}, and reads no other configuration. */
  public static Toolchain in(Path folder) {
    Path config =
        TestProjects.write(
            folder.resolve("sshd_config"),
            "HostKey %1$s/host\nAuthorizedKeysFile %1$s/user.pub\nStrictModes no\nUsePAM no\nPasswordAuthentication no\nSetEnv XDG_CACHE_HOME=%1$s/cache\n"
                .formatted(folder));
    for (String key :
        Files.exists(folder.resolve("host")) ? List.<String>of() : List.of("host", "user")) {
      Processes.run(
              Command.of(List.of("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key))
                  .in(folder),
              Job.silent())
          .orFail(HotloopException.Kind.TOOL_MISSING, "ssh-keygen failed", "");
    }
    // Started by root, the server needs this empty folder, which its service would have made.
    var _ = new File("/run/sshd").mkdirs();
    TestProjects.write(
        folder.resolve("known_hosts"),
        HOST + " " + SourceText.lines(folder.resolve("host.pub")).getFirst() + "\n");
    TestProjects.write(
        folder.resolve("ssh_config"),
        "Host %s\nProxyCommand /usr/sbin/sshd -i -f %s\nIdentityFile %3$s/user\nIdentitiesOnly yes\nUserKnownHostsFile %3$s/known_hosts\nHost *\nProxyCommand false\n"
            .formatted(HOST, config, folder));
    Path client =
        TestProjects.write(
            folder.resolve("bin/ssh"),
            "#!/bin/sh\nexec /usr/bin/ssh -F %s/ssh_config \"$@\"\n".formatted(folder));
    var _ = client.toFile().setExecutable(true);
    Toolchain real = TestProjects.TOOLCHAIN;
    return new Toolchain(
        real.llvmHome(),
        real.llvmVersion(),
        Stream.concat(Stream.of(client.getParent()), real.searchPath().stream()).toList());
  }

  /**
   * Kills the servers that this process has started for a folder, and says whether there was one.
   */
  public static boolean kill(Path folder) {
    List<ProcessHandle> servers =
        ProcessHandle.current()
            .descendants()
            .filter(
                client -> client.info().commandLine().orElse("").contains(folder + "/ssh_config"))
            .flatMap(ProcessHandle::descendants)
            .filter(process -> process.info().command().orElse("").contains("sshd"))
            .toList();
    servers.forEach(ProcessHandle::destroyForcibly);
    return !servers.isEmpty();
  }
}
