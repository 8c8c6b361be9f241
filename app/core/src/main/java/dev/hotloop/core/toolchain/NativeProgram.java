package dev.hotloop.core.toolchain;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.FolderCache;
import dev.hotloop.core.io.Resources;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.text.Digest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A small C program of Hotloop's own, compiled once for each project.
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

  public Path executable(Project project, Toolchain toolchain, Job job) {
    String source = source();
    return new FolderCache(project, name)
        .get(
            new Digest().add(source).addAll(flags).hex(),
            folder -> {
              Files.writeString(folder.resolve(name + ".c"), source);
              Processes.run(
                      toolchain
                          .command(Tool.CLANG, "-O1", name + ".c", "-o", name)
                          .with(flags)
                          .in(folder),
                      job)
                  .orFail(
                      HotloopException.Kind.TOOL_MISSING,
                      "clang could not build Hotloop's helper " + name + ".",
                      "Install the C library's and the kernel's headers: sudo apt-get install libc6-dev");
            })
        .resolve(name);
  }
}
