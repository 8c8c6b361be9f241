package dev.hotloop.core.toolchain;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.process.Command;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One LLVM installation and the other tools on PATH.
 *
 * @param llvmHome the folder that holds LLVM's {@code bin} and {@code lib}
 * @param llvmVersion as in "19.1.7"
 * @param searchPath where tools that are not part of LLVM are looked for
 */
public record Toolchain(Path llvmHome, String llvmVersion, List<Path> searchPath) {
  public static final int OLDEST_LLVM = 19;

  /** Finds the installation to use, or says which packages to install. */
  public static Toolchain discover() {
    return ToolchainFinder.find(System.getenv());
  }

  public int llvmMajor() {
    return Integer.parseInt(llvmVersion.replaceFirst("\\D.*", ""));
  }

  public Optional<Path> find(Tool tool) {
    return tool.partOfLlvm() ? tool.inLlvm(llvmHome) : tool.onPath(searchPath, Host.THIS);
  }

  public Path require(Tool tool) {
    return find(tool)
        .orElseThrow(() ->
            HotloopException.toolMissing(
                tool.program()
                    + " was not found "
                    + (tool.partOfLlvm() ? "in " + llvmHome.resolve("bin") : "on PATH")
                    + ".",
                Tool.howToInstall(tool.packages(llvmMajor()))));
  }

  /** Starts a command line for a tool. */
  public Command command(Tool tool, String... arguments) {
    return Command.of(require(tool), arguments);
  }

  public Optional<Path> onPath(String program) {
    return Tool.firstIn(searchPath, program);
  }

  /** The shared library behind LLVM's C API. */
  public Path libLlvm() {
    return library("libLLVM-" + llvmMajor() + ".so", "libLLVM.so", "libllvm");
  }

  /** The shared library behind clang's C API. */
  public Path libClang() {
    return library("libclang-" + llvmMajor() + ".so.1", "libclang.so", "libclang1-");
  }

  /** Debian keeps some of them with the system's libraries. */
  private Path library(String versioned, String plain, String packagePrefix) {
    return Stream.of(
            llvmHome.resolve("lib").resolve(versioned),
            llvmHome.resolve("lib").resolve(plain),
            llvmHome.resolve("lib64").resolve(versioned),
            llvmHome.resolve("lib64").resolve(plain),
            Path.of("/usr/lib/x86_64-linux-gnu", versioned),
            Path.of("/usr/lib/aarch64-linux-gnu", versioned))
        .filter(Files::exists)
        .findFirst()
        .orElseThrow(() ->
            HotloopException.toolMissing(
                versioned + " was not found for " + llvmHome + ".",
                Tool.howToInstall(packagePrefix + llvmMajor())));
  }
}
