package dev.hotloop.model.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.language.ModelFiles;
import dev.hotloop.model.language.Parameter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The parameters that a function's model has gained so far, and what it leaves out. */
final class Names {
  static final Atom.Symbol THREADS = Atom.Symbol.parameter(SourceModel.THREADS);

  private final Set<String> taken = new HashSet<>(ModelFiles.KEYWORDS);
  private final Map<Object, Expr> byKey = new HashMap<>();
  final List<Parameter> parameters = new ArrayList<>();
  final Map<String, Gauge> gauges = new LinkedHashMap<>();
  final Set<SourceModel.Gap> gaps = new LinkedHashSet<>();

  private final @Nullable String threadCount;

  /** The parameter that would be named {@code threadCount} becomes P. */
  Names(Collection<String> reserved, @Nullable String threadCount) {
    this.threadCount = threadCount;
    taken.addAll(reserved);
    taken.addAll(List.of("main", "T"));
    parameters.add(
        new Parameter(
            unique(SourceModel.THREADS),
            Parameter.Kind.SIZE,
            null,
            threadCount == null ? "threads" : "threads, the program's " + threadCount));
  }

  String unique(String wanted) {
    String plain =
        new String(wanted.getBytes(ISO_8859_1), UTF_8).replaceAll("[^\\p{L}\\p{N}_]", "_");
    String name = plain;
    for (int number = 2; !taken.add(name); number++) {
      name = plain + "_" + number;
    }
    return name;
  }

  /** One parameter for each key, however often its code is walked. */
  Expr parameter(Object key, Parameter wanted, @Nullable Gauge gauge) {
    return byKey.computeIfAbsent(
        key,
        _ -> {
          var parameter =
              new Parameter(unique(wanted.name()), wanted.kind(), wanted.value(), wanted.meaning());
          boolean isThreads = parameter.name().equals(threadCount);
          if (gauge != null) {
            gauges.put(isThreads ? SourceModel.THREADS : parameter.name(), gauge);
          }
          if (isThreads) {
            return THREADS.expr();
          }
          parameters.add(parameter);
          return parameter.symbol().expr();
        });
  }

  /** One symbol for each key, which stands for an address or a stride and is in no formula. */
  Expr opaque(Object key) {
    return byKey.computeIfAbsent(key, _ -> Atom.Symbol.parameter("@" + byKey.size()).expr());
  }

  static boolean isOpaque(Atom atom) {
    return atom instanceof Atom.Symbol symbol && symbol.name().startsWith("@");
  }

  void gap(Place place, String what) {
    gaps.add(new SourceModel.Gap(place.file(), place.line(), what));
  }
}
