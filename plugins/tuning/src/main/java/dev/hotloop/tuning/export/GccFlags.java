package dev.hotloop.tuning.export;

import dev.hotloop.core.process.Command;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.core.project.database.Option;
import dev.hotloop.core.project.flags.FlagTranslator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells the wrapper what Hotloop did to the flags of a project that another compiler builds. */
final class GccFlags {
  /** The wrapper rewrites these, as Hotloop does. */
  private static final Pattern REWRITTEN = Pattern.compile("(?s)-flto=\\d+|-include .*");

  /** Shell patterns, for flags that are gone before a unit is made, or that only a link has. */
  private static final List<String> ALWAYS_DROPPED =
      List.of(
          "-Werror",
          "-Werror[=-]*",
          "-pedantic-errors",
          "-fdump-*",
          "-fopt-info*",
          "-fcallgraph-info*",
          "-flto-partition=*",
          "-fuse-linker-plugin");

  private GccFlags() {}

  /** Defines {@code lenient_flags} and {@code clang_lacks}. */
  static String script(List<SourceUnit> units) {
    List<SourceUnit> foreign =
        units.stream()
            .filter(unit -> !unit.compiler().isEmpty() && !FlagTranslator.isClang(unit.compiler()))
            .toList();
    var lenient = new TreeSet<String>();
    var patterns = new TreeSet<String>();
    Set<Option> keptSomewhere =
        units.stream()
            .flatMap(unit -> Option.group(unit.flags()).stream())
            .collect(Collectors.toSet());
    for (SourceUnit unit : foreign) {
      lenient.addAll(List.of("-Wno-unknown-warning-option", "-Wno-ignored-optimization-argument"));
      unit.flags().stream()
          .filter(flag -> flag.matches("-Wno-error=[\\w+-]+") && !unit.ownFlags().contains(flag))
          .forEach(lenient::add);
      ALWAYS_DROPPED.forEach(pattern -> patterns.add(inAnyLanguage(pattern)));
      List<Option> kept = Option.group(unit.flags());
      for (Option option : Option.group(unit.ownFlags())) {
        if (!kept.contains(option) && !option.matches(REWRITTEN)) {
          String word = Command.quote(option.text());
          String language = unit.language() == SourceUnit.Language.CXX ? "c++:" : "c:";
          patterns.add(keptSomewhere.contains(option) ? language + word : inAnyLanguage(word));
        }
      }
    }
    String cases =
        patterns.stream()
            .map(pattern -> "    " + pattern + ") return 0 ;;\n")
            .collect(Collectors.joining());
    return "lenient_flags="
        + Command.quote(String.join(" ", lenient))
        + "\n\n# Whether LANGUAGE:FLAG is for the project's own compiler alone.\nclang_lacks() {\n"
        + (cases.isEmpty() ? "" : "  case $1 in\n" + cases + "  esac\n")
        + "  return 1\n}\n";
  }

  private static String inAnyLanguage(String pattern) {
    return "c:" + pattern + " | c++:" + pattern;
  }
}
