package dev.hotloop.shell.cli;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Installation;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.PlainCommand;
import dev.hotloop.core.plugin.Plugin;
import dev.hotloop.core.plugin.Plugins;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.text.Json;
import dev.hotloop.core.text.Spelling;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.shell.window.HotloopWindow;
import dev.hotloop.shell.window.WindowRequest;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The command line: results go to standard output, everything else to standard error. */
public final class Cli {
  private final Plugins plugins;
  private final Terminal terminal;
  private final OutputOptions output = new OutputOptions();
  private final ProjectOptions projectOptions = new ProjectOptions();
  private final RootCommand root = new RootCommand();
  private @Nullable Interruption interruption;

  /** For one run. */
  public Cli(Plugins plugins, Terminal terminal) {
    this.plugins = plugins;
    this.terminal = terminal;
  }

  /** Returns the exit code. */
  public int run(List<String> arguments) {
    int dashes = arguments.indexOf("--");
    List<String> own = dashes < 0 ? arguments : arguments.subList(0, dashes);
    try {
      return dispatch(own, dashes < 0 ? null : arguments.subList(dashes + 1, arguments.size()));
    } catch (RuntimeException | Error e) {
      var failure = FailureReport.of(e, output.verbose);
      terminal.err().println(failure.text().stripTrailing());
      if (own.contains("--json")) {
        printJson(failure);
      }
      return failure.exitCode();
    } finally {
      terminal.out().flush();
      terminal.err().flush();
      // Only now may a JVM that is shutting down go on, or the last words would be lost.
      if (interruption != null) {
        interruption.close();
      }
    }
  }

  private int dispatch(List<String> arguments, @Nullable List<String> afterDashes) {
    if (arguments.isEmpty() && afterDashes == null) {
      return openWindow(new WindowRequest(null, false));
    }
    // No command or option looks like a path, and the parser is a tenth of the window's start.
    if (arguments.size() == 1
        && afterDashes == null
        && arguments.getFirst().matches("\\.+|(?!-).*/.*")
        && new File(arguments.getFirst()).exists()) {
      return openWindow(new WindowRequest(Path.of(arguments.getFirst()), false));
    }
    CommandLine.ParseResult parsed = parse(arguments);
    if (CommandLine.printHelpIfRequested(parsed)) {
      return 0;
    }
    Object command = parsed.asCommandLineList().getLast().getCommand();
    if (afterDashes != null && !(command instanceof ProjectCommand)) {
      throw HotloopException.badInput(
          "Arguments after -- need a command that runs the program.", "Try `hotloop --help`.");
    }
    return switch (command) {
      case DemoCommand demo when terminal.hasDisplay() && !demo.text && !output.json ->
          openWindow(new WindowRequest(null, true));
      case PlainCommand plain -> report(plain::run);
      case ProjectCommand onProject -> report(job -> runOnProject(onProject, afterDashes, job));
      default -> openWindow(new WindowRequest(root.path, false));
    };
  }

  private CommandLine.ParseResult parse(List<String> arguments) {
    CommandLine parser = parser();
    // A first word that is neither a command nor a file is more likely a mistyped command.
    String first = arguments.isEmpty() ? "-" : arguments.getFirst();
    if (!first.startsWith("-")
        && !parser.getSubcommands().containsKey(first)
        && !new File(first).exists()) {
      throw HotloopException.badInput(
          first + " is neither a command nor a file or folder.",
          Spelling.nearest(first, parser.getSubcommands().keySet())
              .filter(name -> Spelling.distance(first, name) <= 2)
              .map(name -> "Did you mean `hotloop " + name + "`?")
              .orElse(
                  "The commands: " + String.join(", ", parser.getSubcommands().keySet()) + "."));
    }
    try {
      return parser.parseArgs(arguments.toArray(String[]::new));
    } catch (CommandLine.ParameterException e) {
      if (e.getCause() instanceof HotloopException cause) {
        throw cause;
      }
      List<String> near =
          e instanceof CommandLine.UnmatchedArgumentException unmatched
                  && unmatched.isUnknownOption()
              ? unmatched.getSuggestions()
              : List.of();
      throw HotloopException.badInput(
          String.valueOf(e.getMessage()),
          (near.isEmpty() ? "" : "Did you mean " + String.join(" or ", near) + "? ")
              + "See `"
              + e.getCommandLine().getCommandSpec().qualifiedName()
              + " --help`.");
    }
  }

  private CommandLine parser() {
    var parser = new CommandLine(root);
    parser.getCommandSpec().version("Hotloop " + Installation.version());
    for (PlainCommand command :
        List.<PlainCommand>of(
            new DemoCommand(plugins),
            new DoctorCommand(),
            new InitCommand(plugins.services()),
            new CompletionCommand(parser))) {
      add(new CommandLine(command), parser);
    }
    for (ProjectCommand command :
        List.of(
            new OptimizeCommand(),
            new ResultsCommand(),
            new ReportCommand(),
            new TargetsCommand())) {
      add(command, parser);
    }
    plugins.problems().forEach(problem -> terminal.err().println("note: " + problem));
    for (Plugin plugin : plugins.all()) {
      try {
        for (ProjectCommand command : plugin.commands()) {
          add(command, parser);
        }
        for (PlainCommand command : plugin.plainCommands()) {
          add(new CommandLine(command), parser);
        }
      } catch (RuntimeException | Error e) {
        terminal
            .err()
            .println(
                "note: A command of the plugin "
                    + plugin.id()
                    + " was left out: "
                    + Objects.requireNonNullElse(e.getMessage(), e));
      }
    }
    return parser
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setOut(terminal.out())
        .setErr(terminal.err());
  }

  private void add(ProjectCommand command, CommandLine parser) {
    add(new CommandLine(command).addMixin("project", projectOptions), parser);
  }

  private void add(CommandLine command, CommandLine parser) {
    // The parser refuses a namesake too, but only once that has replaced the first.
    for (String name : command.getCommandSpec().names()) {
      if (parser.getSubcommands().containsKey(name)) {
        throw new IllegalArgumentException("another command has the name " + name + ".");
      }
    }
    parser.addSubcommand(command.addMixin("output", output));
  }

  private Report runOnProject(ProjectCommand command, @Nullable List<String> afterDashes, Job job) {
    Project project = projectOptions.open(command, afterDashes, job);
    Toolchain toolchain = Toolchain.discover();
    Target named = projectOptions.target(command, project);
    Target target =
        named.equals(Target.LOCAL) ? command.impliedTarget(toolchain, job).orElse(named) : named;

    project.notes().forEach(job::note);
    try (Workspace workspace =
        Workspaces.open(project, target, toolchain, plugins.services(), job)) {
      try {
        return command.run(workspace, job);
      } finally {
        workspace.store().takeNotices().forEach(job::note);
      }
    }
  }

  private int report(Function<Job, Report> work) {
    var progress = new ConsoleProgress(terminal, output);
    var job = new Job(progress);
    Report report;
    interruption = new Interruption(job);
    try (progress) {
      report = work.apply(job);
    }
    if (output.json) {
      printJson(report);
    } else {
      terminal.out().println(report.text().stripTrailing());
    }
    return report.exitCode();
  }

  private void printJson(Report report) {
    terminal
        .out()
        .println(Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(report.json()));
  }

  private int openWindow(WindowRequest request) {
    if (!terminal.hasDisplay()) {
      throw HotloopException.badInput(
          "There is no display to open the window on (DISPLAY is not set).",
          "The command line does all that the window does: try `hotloop demo` or `hotloop --help`.");
    }
    HotloopWindow.launch(request);
    return 0;
  }
}
