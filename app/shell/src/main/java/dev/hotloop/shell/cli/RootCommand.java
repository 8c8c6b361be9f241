package dev.hotloop.shell.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/** {@code hotloop [PATH]}, which opens the window. */
@CommandLine.Command(
    name = "hotloop",
    mixinStandardHelpOptions = true,
    description =
        "A workbench for making C and C++ code faster. Without a command it opens the window.",
    footer = {
      "",
      "Examples:",
      "  hotloop demo",
      "  hotloop optimize . --budget 2m",
      "  hotloop profile . -- input.txt",
      "  hotloop compare kernel.c --passes O2 --passes O3",
      "",
      "Exit codes: 0 done, 1 the program or its build failed, 2 bad usage or input,",
      "3 a tool is missing."
    })
final class RootCommand {
  @Parameters(
      paramLabel = "PATH",
      arity = "0..1",
      description = "The project to open in the window.")
  @Nullable Path path;
}
