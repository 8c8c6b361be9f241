package dev.hotloop.model.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.nest.Syntax;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A unit after the preprocessor. Each OpenMP directive has become the head of an {@code if}, so
 * that clang itself ties it to its statement and reads its expressions. The text is Latin-1, byte
 * for byte.
 */
public final class SourceFile {
  static final String MARK = "__hotloop_omp";
  private static final Pattern LINE_MARKER = Pattern.compile("# (\\d{1,9}) \"(.*)\"[ \\d]*");
  private static final Pattern PRAGMA = Pattern.compile("\\s*#\\s*pragma\\s+omp\\b(.*)");
  private static final Pattern MARKED =
      Pattern.compile("(?m)^(?:if \\()?" + MARK + "\\((\\d+), .*$");

  /** Older C takes these liberties, which clang refuses, but which do not hinder a model. */
  private static final List<String> LENIENT =
      List.of(
          "-Wno-implicit-function-declaration",
          "-Wno-implicit-int",
          "-Wno-int-conversion",
          "-Wno-incompatible-function-pointer-types",
          "-Wno-return-type");

  private final SourceUnit unit;
  private final String text;
  private final List<Directive> directives = new ArrayList<>();
  private final List<Place> places = new ArrayList<>();

  private SourceFile(SourceUnit unit, String preprocessed) {
    this.unit = unit;
    var marked = new StringBuilder("int " + MARK + "(int, ...);\n");
    var next = new Place(unit.source().toString(), 1);
    places.add(next);
    boolean inVariant = false;
    for (String written : preprocessed.split("\n", -1)) {
      // Without OpenMP, the variants of a function would clash.
      inVariant |= written.startsWith("#pragma omp begin declare variant");
      String line = inVariant && !written.startsWith("# ") ? "" : written;
      inVariant &= !written.startsWith("#pragma omp end declare variant");
      Matcher marker = LINE_MARKER.matcher(line);
      Matcher pragma = PRAGMA.matcher(line);
      places.add(next);
      next =
          marker.matches()
              ? new Place(path(marker.group(2)), Integer.parseInt(marker.group(1)))
              : new Place(next.file(), next.line() + 1);
      marked
          .append(
              pragma.matches() && Directive.of(pragma.group(1)).executes()
                  ? mark(Directive.of(pragma.group(1)))
                  : line)
          .append('\n');
    }
    text = marked.toString();
  }

  static SourceFile preprocess(SourceUnit unit, Toolchain toolchain, Path output, Job job) {
    Processes.run(
            compiler(unit, toolchain).with("-E", unit.source().toString(), "-o", output.toString()),
            job)
        .orFail(
            HotloopException.Kind.PROGRAM_FAILED,
            "clang cannot read " + unit.source().getFileName() + ".",
            "Mend the first error, or give the flags that the file needs in hotloop.toml.");
    try {
      return new SourceFile(unit, Files.readString(output, ISO_8859_1));
    } catch (IOException e) {
      throw HotloopException.io("read " + output, e);
    }
  }

  /** With OpenMP, whether or not the project's flags name it. */
  static Command compiler(SourceUnit unit, Toolchain toolchain) {
    return toolchain
        .command(unit.language() == SourceUnit.Language.CXX ? Tool.CLANGXX : Tool.CLANG)
        .with(unit.flags())
        .with(LENIENT)
        .with("-fopenmp", "-w", "-Qunused-arguments")
        .in(unit.directory());
  }

  private String path(String written) {
    String bytes = written.contains("\\") ? written.translateEscapes() : written;
    return unit.directory()
        .resolve(new String(bytes.getBytes(ISO_8859_1), UTF_8))
        .normalize()
        .toString();
  }

  private String mark(Directive directive) {
    String call =
        MARK
            + "("
            + directives.size()
            + directive.expressions().stream()
                .map(each -> ", (" + each + ")")
                .collect(Collectors.joining())
            + ")";
    directives.add(directive);
    return directive.standsAlone() ? call + ";" : "if (" + call + ") ; else";
  }

  public SourceUnit unit() {
    return unit;
  }

  public String text() {
    return text;
  }

  public String ending() {
    return unit.language() == SourceUnit.Language.CXX ? ".cpp" : ".c";
  }

  /** The unit's flags, less those of the preprocessor, whose work is done. */
  public List<String> laterFlags() {
    var flags = new ArrayList<String>();
    for (Iterator<String> all = unit.flags().iterator(); all.hasNext(); ) {
      String flag = all.next();
      if (flag.matches("-([DUI]|include|imacros|isystem|iquote|idirafter)") && all.hasNext()) {
        all.next();
      } else if (!flag.matches("(?s)-([DUI].+|f(no-)?openmp.*|Werror.*)")) {
        flags.add(flag);
      }
    }
    flags.addAll(LENIENT);
    return flags;
  }

  /** A changed copy of its text, with the directives back in place or left out. */
  public String unmarked(String changed, boolean withOpenMp) {
    return MARKED
        .matcher(changed)
        .replaceAll(mark ->
            withOpenMp
                ? Matcher.quoteReplacement(
                    "#pragma omp " + directives.get(Integer.parseInt(mark.group(1))).text())
                : "");
  }

  Directive directive(long number) {
    return directives.get((int) number);
  }

  Place place(Syntax node) {
    return places.get(Math.clamp(node.line() - 1L, 0, places.size() - 1));
  }

  String text(int begin, int end) {
    return begin < end ? text.substring(begin, end) : "";
  }
}
