package dev.hotloop.core.build;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.core.text.Digest;
import dev.hotloop.core.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out what a unit's object depends on, and names it by that. */
final class UnitPlanner {
  /** Raised when the same inputs start to give other objects. */
  private static final String CACHE_FORMAT = "1";

  private record Known(String stamp, String digest) {}

  private final Project project;
  private final Toolchain toolchain;
  private final HeaderScan scan;
  private final SourceArchive archive;
  private final AssemblerInputs embedded = new AssemblerInputs();
  private final Map<Path, Known> digests = new ConcurrentHashMap<>();
  private final String processor = processor();

  UnitPlanner(Project project, Toolchain toolchain) {
    this.toolchain = toolchain;
    this.project = project;
    scan = new HeaderScan(project);
    archive = new SourceArchive(project);
  }

  UnitPlan plan(
      SourceUnit unit, Compiler compiler, Optimization optimization, Overlay patch, Job job) {
    if (unit.language().isForGpus()) {
      throw HotloopException.badInput(
          project.displayName(unit.source().toString())
              + " is GPU code, which cannot be built into a program for the CPU.",
          "`hotloop diverge` analyses it. For this command, leave it out of `sources`.");
    }
    List<String> flags =
        UnitFlags.of(compiler.isClang() ? unit.flags() : unit.ownFlags(), optimization, compiler);
    List<Path> read =
        compiler.isClang()
            ? scan.filesOf(unit, compiler, flags, patch, job)
            : filesForGcc(unit, compiler, flags, patch, job);
    Overlay overlay = patch.withAliasesAmong(read);
    if (compiler.isClang() && !overlay.equals(patch)) {
      read = scan.filesOf(unit, compiler, flags, overlay, job);
    }
    var key =
        new Digest()
            .add(CACHE_FORMAT)
            .add(compiler.version())
            .add(FileTrees.stamp(compiler.program()))
            .add(unit.directory().toString())
            .addAll(flags)
            .add(flags.stream().anyMatch(flag -> flag.endsWith("=native")) ? processor : "")
            .add(optimization.isPipeline() ? optimization.passes() : "")
            .addAll(optimization.optOptions())
            .addAll(optimization.codegenOptions());
    var files = new ArrayList<Build.SourceFile>();
    for (Path file : read) {
      Path content =
          Objects.requireNonNullElseGet(
              overlay.contents().get(file), () -> isSystemFile(file) ? file : archive.keep(file));
      files.add(new Build.SourceFile(file, content));
      key.add(file.toString())
          .add(content.equals(file) ? digestOf(file) : content.getFileName().toString());
    }
    if (unit.language() != SourceUnit.Language.IR) {
      // A stamp will do, and some of these names may be those of large inputs.
      embedded.of(unit.directory(), flags, files).forEach(file -> key.add(FileTrees.stamp(file)));
    }
    // Such as the profile in -fprofile-use=FILE.
    flags.stream()
        .filter(flag -> flag.matches("-f[\\w-]+=.+"))
        .map(flag -> unit.directory().resolve(flag.substring(flag.indexOf('=') + 1)))
        .filter(Files::isRegularFile)
        .forEach(file -> key.add(digestOf(file)));
    return new UnitPlan(unit, compiler, flags, optimization, List.copyOf(files), key.hex());
  }

  /** GCC cannot read through an overlay, so clang tells which headers a patch brings in. */
  private List<Path> filesForGcc(
      SourceUnit unit, Compiler compiler, List<String> flags, Overlay patch, Job job) {
    List<Path> unpatched = scan.filesOf(unit, compiler, flags, Overlay.NONE, job);
    if (patch.contents().isEmpty()) {
      return unpatched;
    }
    Compiler clang = Compiler.clang(toolchain, unit);
    List<Path> patched =
        scan.filesOf(
            unit, clang, UnitFlags.of(unit.flags(), Optimization.AS_CONFIGURED, clang), patch, job);
    return Stream.concat(unpatched.stream(), patched.stream().filter(file -> !isSystemFile(file)))
        .distinct()
        .toList();
  }

  private boolean isSystemFile(Path file) {
    return !file.startsWith(project.root())
        && (file.startsWith("/usr/include")
            || file.startsWith("/usr/lib")
            || file.startsWith("/lib"));
  }

  private String digestOf(Path file) {
    String stamp = FileTrees.stamp(file);
    Known known = digests.get(file);
    if (known == null || !known.stamp().equals(stamp)) {
      known = new Known(stamp, new Digest().addContent(file).hex());
      digests.put(file, known);
    }
    return known.digest();
  }

  /** What -march=native means here; a project may be shared between machines. */
  private static String processor() {
    try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
      return lines
          .takeWhile(line -> !line.isBlank())
          .filter(line -> line.matches("(model|cpu family|flags|Features|CPU part).*"))
          .collect(Collectors.joining());
    } catch (IOException e) {
      throw HotloopException.io("read /proc/cpuinfo", e);
    }
  }
}
