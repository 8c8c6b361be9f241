package dev.hotloop.core.build;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.project.Artifact;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.SourceUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The messages of failed build steps. */
final class BuildFailures {
  private static final Pattern FIRST_ERROR =
      Pattern.compile("^(.+?):(\\d+):(?:\\d+:)? (?:fatal )?error: (.*)$", Pattern.MULTILINE);

  private static final Pattern OLD_STYLE =
      Pattern.compile(
          "\\[-W(implicit-(int|function-declaration)|int-conversion|incompatible-(function-)?pointer-types|c\\+\\+11-narrowing|register)]$");

  private BuildFailures() {}

  static ProcessResult requireCompiled(ProcessResult result, Project project, SourceUnit unit) {
    if (result.stderr().contains("(LLVM option parsing)")) {
      result.orFail(
          HotloopException.Kind.BAD_INPUT,
          "LLVM rejects an option.",
          "Correct what it names above, in the recipe or after -mllvm in `flags`.");
    }
    Matcher error = FIRST_ERROR.matcher(result.stderr());
    String name = project.displayName(unit.source().toString());
    if (result.succeeded() || !error.find()) {
      return result.orFail(
          HotloopException.Kind.PROGRAM_FAILED,
          name + " does not compile.",
          "Correct the source, or `flags` under [build] in hotloop.toml.");
    }
    String message = error.group(3);
    return result.orFail(
        HotloopException.Kind.PROGRAM_FAILED,
        name
            + " does not compile: "
            + project.displayName(error.group(1))
            + ":"
            + error.group(2)
            + ": "
            + message,
        remedy(message));
  }

  private static String remedy(String message) {
    if (message.contains("file not found") || message.contains("No such file")) {
      return "Install that header's package, or add its folder with -I to `flags` under [build] in hotloop.toml.";
    }
    return OLD_STYLE.matcher(message).find()
        ? "Correct that line. If this is older code that GCC builds with a warning, set compiler = \"gcc\" under [build] in hotloop.toml: clang then lets it pass too."
        : "Correct that line and try again.";
  }

  static void requireOptimized(ProcessResult result, String name) {
    if (result.timedOut()) {
      result.orFail(
          HotloopException.Kind.PROGRAM_FAILED,
          "The passes did not finish on " + name + ".",
          "One of them may hang on this code. Shorten the list to find it.");
    }
    // opt exits with 1 when it rejects its arguments, and by a signal when a pass gives up.
    if (result.exitCode() == 1 && !result.stderr().contains("LLVM ERROR")) {
      result.orFail(
          HotloopException.Kind.BAD_INPUT,
          "opt rejects the pass list or its options.",
          "Correct what it names above.");
    }
    result.orFail(
        HotloopException.Kind.PROGRAM_FAILED,
        "A pass aborted on " + name + ".",
        "Remove or move the pass that is named above.");
  }

  static void requireGenerated(ProcessResult result, String name) {
    result.orFail(
        HotloopException.Kind.PROGRAM_FAILED,
        "The code generator failed on " + name + " after these passes.",
        "Remove passes until it succeeds.");
  }

  static void requireLinked(ProcessResult result, Artifact artifact) {
    String errors = result.stderr();
    String nextStep =
        "Name the missing library in `link`, or the missing file in `sources`, under [build] in hotloop.toml.";
    if (Pattern.compile("undefined (symbol: main$|reference to .main')", Pattern.MULTILINE)
        .matcher(errors)
        .find()) {
      nextStep =
          "Hotloop runs whole programs: add a main function that calls this code and prints a result.";
    } else if (Pattern.compile("undefined (symbol: |reference to .)omp_").matcher(errors).find()) {
      nextStep = "It calls OpenMP: add -fopenmp to `flags` under [build] in hotloop.toml.";
    } else if (errors.contains("duplicate symbol") || errors.contains("multiple definition")) {
      nextStep = "List only one program's files in `sources` under [build] in hotloop.toml.";
    }
    result.orFail(
        HotloopException.Kind.PROGRAM_FAILED, artifact.fileName() + " does not link.", nextStep);
  }
}
