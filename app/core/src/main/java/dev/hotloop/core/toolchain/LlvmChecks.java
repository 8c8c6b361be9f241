package dev.hotloop.core.toolchain;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.process.Processes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The doctor's look at one LLVM installation. */
record LlvmChecks(Toolchain toolchain, Job job) {
  List<Check> all() {
    var checks = new ArrayList<Check>();
    Stream.of(Tool.values()).filter(Tool::partOfLlvm).map(this::tool).forEach(checks::add);
    checks.add(boltRuntime());
    checks.add(library("libLLVM", toolchain::libLlvm).asRequired());
    checks.add(library("libclang", toolchain::libClang));
    int major = toolchain.llvmMajor();
    if (toolchain.find(Tool.OPT).isPresent()) {
      checks.add(
          trial(
              "Polly",
              toolchain.command(Tool.OPT, "-polly", "-disable-output", "/dev/null"),
              "built into opt",
              "Use an LLVM that was built with Polly, such as Debian's or Ubuntu's llvm-"
                  + major
                  + "."));
    }
    if (toolchain.find(Tool.CLANG).isPresent() && toolchain.find(Tool.LLD).isPresent()) {
      checks.add(
          trial(
                  "C library",
                  link("c", "stdio.h"),
                  "compiles and links",
                  Tool.howToInstall("libc6-dev"))
              .asRequired());
      checks.add(
          trial(
              "C++ library",
              link("c++", "cstddef").with("-lstdc++"),
              "compiles and links",
              Tool.howToInstall("g++")
                  + "\nIf that is there, add libstdc++-N-dev for the GCC that `clang++-"
                  + major
                  + " -v` selects."));
      checks.add(
          trial(
              "OpenMP",
              link("c", "omp.h").with("-fopenmp"),
              "compiles and links",
              Tool.howToInstall("libomp-" + major + "-dev")));
      checks.add(
          trial(
              "stb",
              link("c", "stb/stb_image.h"),
              "headers for the PNG sample",
              Tool.howToInstall("libstb-dev")));
    }
    return checks;
  }

  private Check tool(Tool tool) {
    Check check =
        toolchain
            .find(tool)
            .map(file -> Check.ok(tool.program(), file.toString()))
            .orElseGet(() ->
                Check.missing(
                    tool.program(), "not in " + toolchain.llvmHome().resolve("bin"), fix(tool)));
    return tool == Tool.MCA || tool == Tool.BOLT ? check : check.asRequired();
  }

  private Check boltRuntime() {
    Path runtime = toolchain.llvmHome().resolve("lib/libbolt_rt_instr.a");
    return Files.exists(runtime)
        ? Check.ok("BOLT runtime", runtime.toString())
        : Check.missing("BOLT runtime", runtime + " does not exist", fix(Tool.BOLT));
  }

  private static Check library(String name, Supplier<Path> file) {
    try {
      return Check.ok(name, file.get().toString());
    } catch (HotloopException e) {
      return Check.missing(name, e.summary(), e.nextStep());
    }
  }

  private String fix(Tool tool) {
    return Tool.howToInstall(tool.packages(toolchain.llvmMajor()));
  }

  /** Builds a library from nothing but one header, and keeps none of it. */
  private Command link(String language, String header) {
    return toolchain.command(
        Tool.CLANG,
        "-shared",
        "--ld-path=" + toolchain.require(Tool.LLD),
        "-include",
        header,
        "-x",
        language,
        "/dev/null",
        "-o",
        "/dev/null");
  }

  private Check trial(String name, Command command, String success, String fix) {
    ProcessResult result = Processes.run(command.limitedTo(Duration.ofMinutes(1)), job);
    if (result.succeeded()) {
      return Check.ok(name, success);
    }
    String complaint =
        result
            .stderr()
            .lines()
            .filter(line -> line.contains("error") || line.contains("Unknown"))
            .findFirst()
            .orElse("the trial failed");
    return Check.missing(
        name, complaint.replaceFirst("^.*error: ", "").replaceFirst("\\s+Try:.*", ""), fix);
  }
}
