package dev.hotloop.divergence.kernel;

import dev.hotloop.core.io.SourceText;
import dev.hotloop.divergence.analysis.Threads;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the shape of block that a file gives or allows each of its kernels. */
final class BlockShapes {
  private static final Pattern COMMENT = Pattern.compile("//[^\\n]*|(?s)/\\*.*?\\*/");
  private static final Pattern LAUNCH =
      Pattern.compile("\\b(\\w++)\\s*+(<[^<>;]*+>)?\\s*+<<\\s*<([^;]*?)>>\\s*>");
  private static final Pattern LITERAL =
      Pattern.compile("(?:dim3)?[({]?([1-9]\\d{0,3}[uU]?(?:,[1-9]\\d{0,3}[uU]?){0,2})[)}]?");
  private static final Pattern BOUND =
      Pattern.compile("(?:\"maxntidx\", i32 |\"nvvm\\.maxntid\"=\")([1-9]\\d{0,8})");

  /**
   * A launch with a literal block. The arguments are its template's, as {@link #plain} has them.
   */
  private record Written(String name, String arguments, List<Integer> block) {}

  private final Unit unit;
  private final List<Written> launches;

  BlockShapes(Unit unit) {
    this.unit = unit;
    String text =
        unit.source().toString().endsWith(".bc")
            ? ""
            : String.join("\n", SourceText.lines(unit.source()));
    launches =
        LAUNCH
            .matcher(COMMENT.matcher(text).replaceAll(" "))
            .results()
            .flatMap(found ->
                literalBlock(found.group(3)).stream()
                    .map(block ->
                        new Written(
                            found.group(1),
                            found.group(2) == null ? "" : plain(found.group(2)),
                            block)))
            .toList();
  }

  /** Where the file names no shape, the usual one, halved until the kernel's bounds allow it. */
  List<Integer> of(Body kernel, List<Integer> usual) {
    if (!kernel.code().requiredBlock().isEmpty()) {
      return kernel.code().requiredBlock();
    }
    int most = mostThreads(kernel);
    String name = kernel.name().replaceFirst("<.*", "").replaceFirst(".*::", "");
    String arguments = plain(kernel.name().replaceFirst("[^<]*", ""));
    return launches.stream()
        .filter(launch -> launch.name().equals(name) && count(launch.block()) <= most)
        .min(Comparator.comparing(launch -> !launch.arguments().equals(arguments)))
        .map(Written::block)
        .orElseGet(() -> within(usual, most));
  }

  private static List<Integer> within(List<Integer> usual, int most) {
    var block = new ArrayList<>(usual);
    while (count(block) > most) {
      int longest = block.lastIndexOf(Collections.max(block));
      block.set(longest, block.get(longest) / 2);
    }
    return block;
  }

  private static long count(List<Integer> block) {
    return block.stream().mapToLong(size -> size).reduce(1, (a, b) -> a * b);
  }

  private static String plain(String templateArguments) {
    return templateArguments.replaceAll("\\s|(?<=\\d)[uUlL]+", "");
  }

  private static Optional<List<Integer>> literalBlock(String configuration) {
    var parts = new ArrayList<>(List.of(new StringBuilder()));
    int depth = 0;
    for (int i = 0; i < configuration.length(); i++) {
      char next = configuration.charAt(i);
      depth += "({[".indexOf(next) >= 0 ? 1 : ")}]".indexOf(next) >= 0 ? -1 : 0;
      if (next == ',' && depth == 0) {
        parts.add(new StringBuilder());
      } else if (!Character.isWhitespace(next)) {
        parts.getLast().append(next);
      }
    }
    return parts.stream()
        .skip(1)
        .findFirst()
        .map(LITERAL::matcher)
        .filter(literal -> literal.matches())
        .map(literal ->
            Stream.of(plain(literal.group(1)).split(",", -1)).map(Integer::valueOf).toList());
  }

  /** {@code __launch_bounds__} is an annotation of the module, or in newer LLVM an attribute. */
  private int mostThreads(Body kernel) {
    String symbol = "@" + kernel.code().symbol();
    List<String> lines = unit.listing().lines().stream().map(line -> line.text()).toList();
    Stream<String> annotations =
        lines.stream().filter(line -> line.startsWith("!") && line.contains(symbol + ","));
    Stream<String> attributes =
        lines.stream()
            .filter(line -> line.startsWith("define ") && line.contains(symbol + "("))
            .map(line -> "attributes " + line.replaceFirst(".* (#\\d+) .*", "$1") + " ")
            .flatMap(start -> unit.attributes().filter(line -> line.startsWith(start)));
    return Stream.concat(annotations, attributes)
        .flatMap(line -> BOUND.matcher(line).results())
        .map(found -> Integer.parseInt(found.group(1)))
        .reduce(Threads.MOST, Math::min);
  }
}
