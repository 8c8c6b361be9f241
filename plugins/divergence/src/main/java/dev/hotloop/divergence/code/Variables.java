package dev.hotloop.divergence.code;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.code.Listing;
import dev.hotloop.core.code.ssa.Instruction;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The source's variables, from the debug records in a module's listing. */
public final class Variables {
  private static final Pattern DECLARATION =
      Pattern.compile(
          "(!\\d+) = (?:distinct )?!DILocalVariable\\(name: \"([^\"]+)\"(, arg:)?.*?file: (!\\d+), line: (\\d+).*");
  private static final Pattern FILE =
      Pattern.compile("(!\\d+) = !DIFile\\(filename: \"([^\"]*)\".*");
  private static final Pattern RECORD =
      Pattern.compile(" +#dbg_value\\((.*?), (!\\d+), !DIExpression\\(([^)]*)\\).*");
  private static final Pattern VALUE = Pattern.compile("%[-\\w.$]+");

  /**
   * An expression that only adds to a value, scales it, widens it or names a part of the variable.
   */
  private static final Pattern LINEAR =
      Pattern.compile(
          "(?:(?:DW_OP_(?:plus_uconst|plus|minus|mul|constu|consts|stack_value|LLVM_convert|LLVM_fragment)|DW_ATE_\\w+|\\d+)(?:, )?)*+");

  private static final Pattern DEFINED = Pattern.compile(" {2}(%[-\\w.$]+) = .*");

  /** A variable that holds a value at some time. The file is its name without the folders. */
  public record Variable(String name, String file, int line, boolean parameter) {}

  /**
   * A value from which a variable is worked out.
   *
   * @param exact whether the variable is just that value
   * @param linear whether it varies over the lanes in the same way
   */
  public record Use(Variable variable, boolean exact, boolean linear) {}

  private final Map<Body, Map<Integer, List<Use>>> holders = new HashMap<>();

  public Variables(Unit unit) {
    List<Listing.Line> lines = unit.listing().lines();
    Map<String, Variable> declared = declarations(lines);
    Iterator<Listing.Section> sections = unit.listing().functions().iterator();
    for (Body body : unit.bodies()) {
      Listing.Section section = sections.next();
      var ids = new HashMap<String, Integer>();
      body.code()
          .parameters()
          .forEach(parameter ->
              ids.put(
                  "%" + (parameter.name().isEmpty() ? ids.size() : parameter.name()), ids.size()));
      for (Instruction instruction : body.code().instructions()) {
        Matcher defined = DEFINED.matcher(lines.get(body.irLine(instruction) - 1).text());
        if (defined.matches()) {
          ids.put(defined.group(1), instruction.id());
        }
      }
      var byId = new HashMap<Integer, List<Use>>();
      for (Listing.Line line : lines.subList(section.start(), section.end())) {
        Matcher record = RECORD.matcher(line.text());
        if (record.matches() && declared.containsKey(record.group(2))) {
          var use =
              new Use(
                  declared.get(record.group(2)),
                  record.group(3).isEmpty(),
                  LINEAR.matcher(record.group(3)).matches());
          VALUE
              .matcher(record.group(1))
              .results()
              .map(name -> ids.get(name.group()))
              .filter(Objects::nonNull)
              .forEach(id -> byId.computeIfAbsent(id, _ -> new ArrayList<>()).add(use));
        }
      }
      holders.put(body, byId);
    }
  }

  private static Map<String, Variable> declarations(List<Listing.Line> lines) {
    var files = new HashMap<String, String>();
    lines.stream()
        .map(line -> FILE.matcher(line.text()))
        .filter(Matcher::matches)
        .forEach(file -> files.put(file.group(1), unescape(file.group(2)).replaceFirst(".*/", "")));
    var declared = new HashMap<String, Variable>();
    // Names with two underscores belong to the headers.
    lines.stream()
        .map(line -> DECLARATION.matcher(line.text()))
        .filter(found -> found.matches() && !found.group(2).startsWith("__"))
        .forEach(found ->
            declared.put(
                found.group(1),
                new Variable(
                    unescape(found.group(2)),
                    files.getOrDefault(found.group(4), ""),
                    Integer.parseInt(found.group(5)),
                    found.group(3) != null)));
    return declared;
  }

  /** LLVM prints each byte outside ASCII as a backslash and two hexadecimal digits. */
  private static String unescape(String printed) {
    return URLDecoder.decode(
        printed.replace("%", "%25").replace("+", "%2B").replaceAll("\\\\(\\p{XDigit}{2})", "%$1"),
        UTF_8);
  }

  public List<Use> uses(Body body, int id) {
    return holders.getOrDefault(body, Map.of()).getOrDefault(id, List.of());
  }

  public Optional<String> name(Body body, int id) {
    return uses(body, id).stream().filter(Use::exact).findFirst().map(use -> use.variable().name());
  }
}
