package dev.hotloop.core.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Installation;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.FolderCache;
import dev.hotloop.core.io.Resources;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.text.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A small C program of Hotloop's own, compiled once for each user and machine.
 *
 * @param owner the class beside which {@code name.c} ships
 */
public record NativeProgram(Class<?> owner, String name, List<String> flags) {
  public NativeProgram(Class<?> owner, String name) {
    this(owner, name, List.of());
  }

  public String source() {
    return Resources.text(owner, name + ".c");
  }

  /** A copy in the project's cache, which a cluster's nodes can see. */
  public Path executable(Project project, Toolchain toolchain, Job job) {
    String key = new Digest().add(source()).addAll(flags).hex();
    return new FolderCache(project, name)
        .get(
            key,
            folder -> {
              // One home folder may serve machines with other C libraries.
              Path shared =
                  Installation.cacheDirectory()
                      .resolve("helpers")
                      .resolve(
                          new Digest()
                              .add(key)
                              .add(toolchain.llvmVersion())
                              .add(Installation.ARCHITECTURE)
                              .add(FileTrees.stamp(Path.of("/etc/ld.so.cache")))
                              .hex());
              if (flags.stream().anyMatch(flag -> flag.matches("(--sysroot|-include|-I).*"))) {
                // What it reads there is not in the key.
                var _ = compile(folder, toolchain, job);
              } else if (Files.isReadable(shared)) {
                var _ = Files.copy(shared, folder.resolve(name)).toFile().setExecutable(true);
              } else {
                share(compile(folder, toolchain, job), shared);
              }
            })
        .resolve(name);
  }

  /** Into a folder, which also gets the source. */
  public Path compile(Path folder, Toolchain toolchain, Job job) {
    FileTrees.writeWhole(folder.resolve(name + ".c"), source().getBytes(UTF_8));
    Processes.run(
            toolchain.command(Tool.CLANG, "-O1", name + ".c", "-o", name).with(flags).in(folder),
            job)
        .orFail(
            HotloopException.Kind.TOOL_MISSING,
            "clang could not build Hotloop's helper " + name + ".",
            "Install the C library's and the kernel's headers: sudo apt-get install libc6-dev");
    return folder.resolve(name);
  }

  private static void share(Path program, Path shared) throws IOException {
    try {
      FileTrees.writeWhole(shared, Files.readAllBytes(program));
    } catch (HotloopException e) {
      // Without a cache folder, the next project compiles it again.
    }
  }
}
