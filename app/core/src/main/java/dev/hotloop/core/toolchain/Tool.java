package dev.hotloop.core.toolchain;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** An outside program that Hotloop runs. */
public enum Tool {
  CLANG("clang", "clang-%d"),
  CLANGXX("clang++", "clang-%d"),
  OPT("opt", "llvm-%d"),
  LLC("llc", "llvm-%d"),
  LINK("llvm-link", "llvm-%d"),
  LLD("ld.lld", "lld-%d"),
  AR("llvm-ar", "llvm-%d"),
  OBJDUMP("llvm-objdump", "llvm-%d"),
  OBJCOPY("llvm-objcopy", "llvm-%d"),
  SYMBOLIZER("llvm-symbolizer", "llvm-%d"),
  DEMANGLER("llvm-cxxfilt", "llvm-%d"),
  MC("llvm-mc", "llvm-%d"),
  MCA("llvm-mca", "llvm-%d"),
  BOLT("llvm-bolt", "bolt-%1$d libbolt-%1$d-dev"),
  PERF("perf", "linux-perf"),
  VALGRIND("valgrind", "valgrind"),
  CMAKE("cmake", "cmake make"),
  NINJA("ninja", "ninja-build");

  private final String program;
  private final String packages;

  Tool(String program, String packages) {
    this.program = program;
    this.packages = packages;
  }

  public String program() {
    return program;
  }

  /** Whether it must come from the chosen LLVM installation, and never from PATH. */
  public boolean partOfLlvm() {
    return packages.contains("%");
  }

  /** The Debian packages that hold it. */
  public String packages(int llvmMajor) {
    return this == PERF ? Host.THIS.perfPackage() : String.format(Locale.ROOT, packages, llvmMajor);
  }

  Optional<Path> inLlvm(Path llvmHome) {
    return partOfLlvm() ? firstIn(List.of(llvmHome.resolve("bin")), program) : Optional.empty();
  }

  Optional<Path> onPath(List<Path> searchPath, Host host) {
    Optional<Path> found = firstIn(searchPath, program);
    return this == PERF ? found.flatMap(host::realPerf) : found;
  }

  static Optional<Path> firstIn(List<Path> folders, String program) {
    return folders.stream()
        .map(folder -> folder.resolve(program))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  static String howToInstall(String packages) {
    return "Install it: sudo apt-get install " + packages;
  }
}
