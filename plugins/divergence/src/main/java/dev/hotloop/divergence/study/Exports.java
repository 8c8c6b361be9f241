package dev.hotloop.divergence.study;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.KernelLaunch;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.divergence.code.Unit;
import dev.hotloop.divergence.front.KernelCompiler;
import dev.hotloop.divergence.gpu.Ptx;
import dev.hotloop.divergence.kernel.Survey;
import dev.hotloop.divergence.run.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes what the user takes away: IR, PTX and buffers. */
final class Exports {
  private final KernelCompiler compiler;
  private final Job job;
  private final List<String> written = new ArrayList<>();

  Exports(KernelCompiler compiler, Job job) {
    this.compiler = compiler;
    this.job = job;
  }

  /** Said before the work, so that none is wasted. */
  static void requireFolder(@Nullable Path folder) {
    try {
      if (folder != null && !Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
    } catch (IOException e) {
      throw HotloopException.io("create the folder " + folder, e);
    }
  }

  List<String> written() {
    return written;
  }

  void code(Examined examined, Path folder) {
    String stem =
        fileName(
            compiler
                .project()
                .displayName(examined.unit().source().toString())
                .replaceFirst("\\.\\w+$", ""));
    version(examined.unit(), folder, stem, ".original");
    if (examined.fusion() != null) {
      version(examined.fused(), folder, stem, ".fused");
    }
  }

  private void version(Unit unit, Path folder, String stem, String kind) {
    copy(unit.irFile(), unused(folder, stem, kind + ".ll"));
    if (!unit.isAmd()) {
      copy(Ptx.of(compiler, unit, unit.irFile(), job), unused(folder, stem, kind + ".ptx"));
    }
  }

  void buffers(Examined examined, Path folder) {
    for (Survey.Run run : examined.runs()) {
      for (Layout.Content content : run.profile().contents()) {
        write(
            unused(folder, fileName(run.kernel().name()), "." + fileName(content.name()) + ".bin"),
            content.toArray());
      }
    }
  }

  private static String fileName(String name) {
    String plain = name.replaceAll("[^\\p{L}\\w.-]+", "_").replaceFirst("^[._]+(?=.)", "");
    return plain.substring(0, Math.min(plain.length(), 60));
  }

  /** Neither a file of this export nor one of the project's sources. */
  private Path unused(Path folder, String stem, String ending) {
    for (int number = 1; ; number++) {
      Path file =
          folder
              .resolve(stem + (number == 1 ? "" : "-" + number) + ending)
              .toAbsolutePath()
              .normalize();
      Stream<Path> inputs =
          Stream.concat(
              compiler.project().build().units().stream().map(SourceUnit::source),
              compiler.project().launches().stream()
                  .flatMap(launch ->
                      Stream.concat(launch.args().stream(), launch.symbols().values().stream()))
                  .flatMap(argument ->
                      argument instanceof KernelLaunch.FileBuffer buffer
                          ? Stream.of(buffer.file())
                          : Stream.empty()));
      if (!written.contains(file.toString())
          && inputs.noneMatch(input -> FileTrees.same(input, file))) {
        return file;
      }
    }
  }

  private void copy(Path from, Path to) {
    write(to, SourceText.read(from).bytes());
  }

  private void write(Path file, byte[] content) {
    FileTrees.writeWhole(file, content);
    written.add(file.toString());
  }
}
