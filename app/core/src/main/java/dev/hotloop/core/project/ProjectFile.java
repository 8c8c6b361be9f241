package dev.hotloop.core.project;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.text.TomlText;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;

/**
 * A project file whose syntax, keys and types are right. Whether its paths exist is checked later.
 */
public final class ProjectFile {
  public static final String NAME = "hotloop.toml";

  private static final int SIZE_LIMIT = 1 << 20;

  private final TomlSection top;
  private final ProjectSettings settings;

  private ProjectFile(TomlSection top) {
    this.top = top.allowing(ProjectKeys.TOP);
    settings =
        new ProjectSettings(
            build(top.section("build").allowing(ProjectKeys.BUILD)),
            run(top.section("run").allowing(ProjectKeys.RUN)),
            check(top.section("check").allowing(ProjectKeys.CHECK)));
  }

  public static boolean isToml(String fileName) {
    return fileName.toLowerCase(Locale.ROOT).endsWith(".toml");
  }

  /** A project file's text, without a byte-order mark and with plain line ends. */
  public static String text(Path file) {
    if (file.toFile().length() > SIZE_LIMIT) {
      throw HotloopException.badInput(
          file + " is larger than 1 MB, the limit for a project file.",
          "List many sources by a pattern, such as \"src/**/*.c\".");
    }
    return SourceText.lines(file).stream().map(line -> line + "\n").collect(Collectors.joining());
  }

  /** Reads a text; the path only names it in messages. */
  public static ProjectFile parse(Path file, String text) {
    if (text.indexOf('\0') >= 0) {
      throw HotloopException.badInput(
          file + " is not UTF-8 text: it holds NUL bytes, as UTF-16 does.", "Save it as UTF-8.");
    }
    List<String> lines = text.lines().toList();
    TomlParseResult document = TomlText.parse(file, text);
    if (document.hasErrors()) {
      TomlParseError error = document.errors().getFirst();
      int line = Math.min(error.position().line(), lines.size());
      String excerpt = line > 0 ? lines.get(line - 1) : "";
      throw new Place(file.toString(), line, excerpt, "")
          .failure(
              "This is not valid TOML: "
                  + error.getMessage()
                  + " (column "
                  + error.position().column()
                  + ").",
              syntaxAdvice(excerpt));
    }
    return new ProjectFile(new TomlSection(file.toString(), lines, "", 0, document));
  }

  private static String syntaxAdvice(String line) {
    if (line.matches(".*[“”‘’].*")) {
      return "Replace the curly quotes with straight ones.";
    }
    return line.contains("\\")
        ? "Put a text with backslashes in single quotes, as in '^took \\d+'."
        : "Settings look like key = \"text\" or key = [\"first\", \"second\"], each key once.";
  }

  public ProjectSettings settings() {
    return settings;
  }

  /** Where a key such as "build.sources" is, or an item of its list. */
  Place place(String key, int index) {
    int dot = key.indexOf('.');
    return top.section(key.substring(0, dot)).place(key.substring(dot + 1), index);
  }

  List<KernelLaunch> launches(Path root) {
    return top.sections("launch", "Head each launch with [[launch]], in double brackets.").stream()
        .map(launch -> LaunchTables.read(launch, root))
        .toList();
  }

  List<Target> targets() {
    TomlSection targets = top.section("targets");
    return targets.keys().stream().map(name -> TargetTables.read(targets, name)).toList();
  }

  private static ProjectSettings.Build build(TomlSection build) {
    build.atMostOne("sources", "compile-commands", "binary");
    if (build.has("sources") && build.texts("sources").isEmpty()) {
      throw build.place("sources").failure("The list is empty.", "Name at least one source file.");
    }
    if (build.has("target") && (build.has("sources") || build.has("binary"))) {
      throw build
          .place("target")
          .failure(
              "It picks an executable of a compile database, and this project uses none.",
              "Remove it. Other machines go under [targets.NAME].");
    }
    for (String key : List.of("compiler", "flags", "link")) {
      if (build.has("binary") && build.has(key)) {
        throw build
            .place(key)
            .failure(
                "It conflicts with binary: a prebuilt program is not compiled.",
                "Remove it, or replace binary with sources.");
      }
    }
    return new ProjectSettings.Build(
        build.texts("sources"),
        build.name("compile-commands"),
        build.name("target"),
        build.name("binary"),
        build.name("compiler"),
        options(build, "flags"),
        options(build, "link"));
  }

  private static @Nullable List<String> options(TomlSection build, String key) {
    List<String> words = build.texts(key);
    for (int i = 0; i < words.size(); i++) {
      // A macro's value or a folder's name may hold " -"; these options never do.
      if (words.get(i).matches("(-[OgWfml]|-std=|-pthread)\\S*\\s+-.*|-[DI]\\w+\\s+-\\w.*")) {
        throw build
            .place(key, i)
            .failure(
                "\"" + words.get(i) + "\" holds several options.",
                "Give each its own string: \""
                    + words.get(i).strip().replaceAll("\\s+", "\", \"")
                    + "\".");
      }
    }
    return build.has(key) ? words : null;
  }

  private static ProjectSettings.Run run(TomlSection run) {
    TomlSection variables = run.section("env");
    var env = new LinkedHashMap<String, String>();
    for (String name : variables.keys()) {
      if (!name.matches("[^=\\x00]+")) {
        throw variables
            .place(name)
            .failure(
                "This cannot be a variable's name.",
                "Write variables as env = { NAME = \"value\" }.");
      }
      env.put(name, variables.text(name));
    }
    return new ProjectSettings.Run(
        run.texts("args"),
        run.name("stdin"),
        Collections.unmodifiableMap(env),
        run.name("directory"),
        timeout(run));
  }

  private static @Nullable Duration timeout(TomlSection run) {
    Object value = run.value("timeout");
    if (value == null) {
      return null;
    }
    String written = value instanceof Number seconds ? seconds.toString() : run.text("timeout");
    return TimeLimits.parse(written)
        .orElseThrow(() ->
            run.place("timeout")
                .failure(written + " is not a time from 1 ms to 30 days.", TimeLimits.ADVICE));
  }

  private static ProjectSettings.Check check(TomlSection check) {
    List<String> ignore = check.texts("ignore");
    for (int i = 0; i < ignore.size(); i++) {
      String pattern = ignore.get(i);
      try {
        Pattern compiled = Pattern.compile(pattern);
        if (Stream.of("", "x", "0 ?").allMatch(line -> compiled.matcher(line).find())) {
          throw check
              .place("ignore", i)
              .failure(
                  "'" + pattern + "' matches every line, so no output would be checked.",
                  "Match only the lines that vary, as in '^elapsed '.");
        }
      } catch (PatternSyntaxException e) {
        throw check
            .place("ignore", i)
            .failure(
                "'" + pattern + "' is not a regular expression: " + e.getDescription() + ".",
                "Put a backslash before a ( [ { * + or ? that stands for itself.");
      }
    }
    double tolerance = check.has("tolerance") ? check.number("tolerance") : 0;
    if (!(tolerance >= 0 && tolerance < 1)) {
      throw check
          .place("tolerance")
          .failure(
              tolerance + " is out of range.",
              "The tolerance is relative: at least 0 and below 1, as in 1e-9.");
    }
    return new ProjectSettings.Check(check.texts("files"), ignore, tolerance);
  }
}
