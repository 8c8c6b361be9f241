package dev.hotloop.core.code.names;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Short readable names for linkage names. Learning is not thread-safe. */
public final class SymbolNames {
  /** A longer name is numbered instead. */
  private static final int LONGEST_NAME = 90;

  /**
   * A function to name.
   *
   * @param file the source file that defines it; may be empty
   */
  public record Definition(String symbol, String file) {}

  private final Toolchain toolchain;
  private final Path stateDirectory;
  private final Map<String, Signature> signatures = new HashMap<>();

  public SymbolNames(Toolchain toolchain, Path stateDirectory) {
    this.toolchain = toolchain;
    this.stateDirectory = stateDirectory;
  }

  /** Demangles symbols, all in one call. One that was never learned is shown as it is. */
  public void learn(Collection<String> symbols, Job job) {
    List<String> mangled =
        symbols.stream()
            .map(SymbolNames::stem)
            .filter(stem -> stem.startsWith("_Z") && !signatures.containsKey(stem))
            .filter(stem -> stem.chars().noneMatch(Character::isISOControl))
            .distinct()
            .toList();
    if (mangled.isEmpty()) {
      return;
    }
    try (var scratch = Scratch.in(stateDirectory)) {
      // As arguments: on standard input, the demangler splits a name at any letter outside ASCII.
      Path input =
          Files.write(
              scratch.resolve("symbols"),
              mangled.stream().map(stem -> stem.replaceAll("[\\\\'\" ]", "\\\\$0")).toList());
      Iterator<String> demangled =
          Processes.run(toolchain.command(Tool.DEMANGLER, "@" + input), job)
              .orFail(HotloopException.Kind.PROGRAM_FAILED, "Could not demangle C++ names.", "")
              .stdout()
              .lines()
              .iterator();
      mangled.forEach(stem -> signatures.put(stem, Signature.parse(demangled.next())));
    } catch (IOException e) {
      throw HotloopException.io("demangle C++ names", e);
    }
  }

  /** The function as the source names it: the same for all its clones, parts and instances. */
  public String sourceName(String symbol) {
    return signature(symbol).name();
  }

  /** With its template arguments, as in "reduce&lt;float, 256&gt;". */
  public String instanceName(String symbol) {
    return signature(symbol).withArguments();
  }

  /** As in "std::sort", "parse.cold" or "puts@plt". */
  public String shortName(String symbol) {
    return sourceName(symbol) + suffix(symbol);
  }

  /** A name for each function, in order, that says just enough to tell it from the others. */
  public List<String> distinctNames(List<Definition> functions) {
    List<String> names = new ArrayList<>();
    functions.forEach(function -> names.add(shortName(function.symbol())));
    for (List<Integer> clash : clashes(names)) {
      List<String> best = spellApart(clash.stream().map(functions::get).toList());
      for (int i = 0; i < clash.size(); i++) {
        names.set(clash.get(i), best.get(i));
      }
    }
    for (List<Integer> clash : clashes(names)) {
      for (int i = 0; i < clash.size(); i++) {
        names.set(clash.get(i), names.get(clash.get(i)) + " #" + (i + 1));
      }
    }
    return names;
  }

  /** The first spelling that tells the most of them apart. */
  private List<String> spellApart(List<Definition> functions) {
    List<List<String>> spellings = functions.stream().map(this::spellings).toList();
    List<String> best = List.of();
    for (int level = 0; level < spellings.getFirst().size(); level++) {
      var names = new ArrayList<String>();
      for (List<String> choices : spellings) {
        String name = choices.get(level);
        names.add(name.length() <= LONGEST_NAME ? name : choices.getFirst());
      }
      if (Set.copyOf(names).size() > Set.copyOf(best).size()) {
        best = names;
      }
    }
    return best;
  }

  private List<String> spellings(Definition function) {
    Signature signature = signature(function.symbol());
    // The two destructors of a class demangle alike.
    String suffix =
        suffix(function.symbol()) + (stem(function.symbol()).endsWith("D0Ev") ? " (deleting)" : "");
    String plain = signature.name() + suffix;
    return List.of(
        plain,
        signature.withArguments() + suffix,
        signature.name() + signature.parameters() + suffix,
        signature.withArguments() + signature.parameters() + suffix,
        plain + place(function.file(), 1),
        plain + place(function.file(), 2));
  }

  private static String place(String file, int components) {
    List<String> parts = List.of(file.split("/", -1));
    List<String> last = parts.subList(Math.max(0, parts.size() - components), parts.size());
    return file.isEmpty() ? "" : " (" + String.join("/", last) + ")";
  }

  private static List<List<Integer>> clashes(List<String> names) {
    return IntStream.range(0, names.size())
        .boxed()
        .collect(Collectors.groupingBy(names::get))
        .values()
        .stream()
        .filter(group -> group.size() > 1)
        .toList();
  }

  private Signature signature(String symbol) {
    String stem = stem(symbol);
    Signature known = signatures.get(stem);
    return known != null ? known : new Signature(stem, stem, "");
  }

  private static String stem(String symbol) {
    return symbol.substring(0, symbol.length() - suffix(symbol).length());
  }

  /** What compilers and linkers append, as in ".cold", ".constprop.0" and "@plt". */
  private static String suffix(String symbol) {
    for (int i = 1; i < symbol.length(); i++) {
      if (symbol.charAt(i) == '.' || symbol.charAt(i) == '@') {
        return symbol.substring(i);
      }
    }
    return "";
  }
}
