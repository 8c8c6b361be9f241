package dev.hotloop.core.remote;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Installation;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.core.toolchain.NativeProgram;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a target's programs are compiled for.
 *
 * @param cpu LLVM's name for it; "generic" where it is not known
 * @param sysroot null for the libraries that are installed here
 */
public record Processor(String triple, String cpu, @Nullable Path sysroot) {
  public static final String GENERIC = "generic";

  private static final Pattern NATIVE = Pattern.compile("-m(arch|cpu|tune)=native");
  private static final Pattern ANY_CPU = Pattern.compile("-m(arch|cpu|tune)=.*");
  private static final Pattern OF_X86 =
      Pattern.compile(
          "-m(64|asm=.*|fpmath=.*|prefer-vector-width=.*|(no-)?(avx.*|s?sse.*|fma4?|bmi2?|popcnt|lzcnt|f16c|aes|pclmul|mmx))");

  public static String triple(String architecture) {
    return architecture + (architecture.startsWith("arm") ? "-linux-gnueabihf" : "-linux-gnu");
  }

  /** QEMU's user mode for its programs, which follow as arguments. */
  public Command emulator(Toolchain toolchain) {
    String name = "qemu-" + architecture();
    Command qemu =
        Command.of(
            toolchain
                .onPath(name)
                .orElseThrow(() ->
                    HotloopException.toolMissing(
                        name + " was not found on PATH.",
                        "Install it: sudo apt-get install qemu-user")));
    return isForeign() ? qemu.with("-L", libraries().toString()) : qemu;
  }

  public String architecture() {
    return triple.replaceFirst("-.*", "");
  }

  /** The root under which its shared libraries lie on this machine. */
  private Path libraries() {
    return sysroot != null ? sysroot : Path.of("/usr", triple.replace("-unknown-", "-"));
  }

  public boolean isForeign() {
    return !architecture().equals(Installation.ARCHITECTURE);
  }

  /**
   * The project as it is built for this processor.
   *
   * @param named whether the user named the CPU; if not, it takes only the place of "native"
   */
  Project adapt(Project project, boolean named) {
    return project.withUnits(unit ->
        unit.language().isForGpus()
            ? unit
            : new SourceUnit(
                unit.source(),
                unit.language(),
                unit.directory(),
                systemFlags().isEmpty() ? unit.compiler() : "",
                adapt(unit.flags(), named),
                adapt(unit.ownFlags(), named)));
  }

  /** The same for a compiler's flags. */
  public List<String> adapt(List<String> flags, boolean named) {
    // A project that is set up for this architecture already has chosen its flags for it.
    boolean converted =
        isForeign()
            && flags.stream()
                .noneMatch(
                    flag -> flag.replaceFirst("^--target=", "").startsWith(architecture() + "-"));
    Predicate<String> choosesCpu = (named || converted ? ANY_CPU : NATIVE).asMatchPredicate();
    var adapted = new ArrayList<>(flags);
    boolean chose = adapted.removeIf(choosesCpu);
    adapted.removeIf(flag -> converted && OF_X86.matcher(flag).matches());
    adapted.addAll(systemFlags());
    if ((chose || named) && !cpu.equals(GENERIC)) {
      adapted.add((architecture().matches("x86_64|i.86") ? "-march=" : "-mcpu=") + cpu);
    }
    return List.copyOf(adapted);
  }

  private List<String> systemFlags() {
    return Stream.concat(
            isForeign() ? Stream.of("--target=" + triple) : Stream.empty(),
            Stream.ofNullable(sysroot).map(folder -> "--sysroot=" + folder))
        .toList();
  }

  /** Linked statically, so that it needs nothing of the device. */
  Path compile(NativeProgram helper, Project project, Toolchain toolchain, Job job) {
    List<String> flags =
        Stream.of(
                helper.flags(),
                systemFlags(),
                List.of(
                    "-static", "-s", "-fuse-ld=lld", "--ld-path=" + toolchain.require(Tool.LLD)))
            .flatMap(List::stream)
            .toList();
    try {
      return new NativeProgram(helper.owner(), helper.name(), flags)
          .executable(project, toolchain, job);
    } catch (HotloopException e) {
      if (systemFlags().isEmpty() || e.kind() != HotloopException.Kind.TOOL_MISSING) {
        throw e;
      }
      throw new HotloopException(
          e.kind(),
          "clang cannot link a static program for " + triple + ".",
          e.detail(),
          "Install the libraries for it, as with sudo apt-get install crossbuild-essential-arm64, or give the target a `sysroot` that has libc.a.");
    }
  }
}
