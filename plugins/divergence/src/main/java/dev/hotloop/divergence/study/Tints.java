package dev.hotloop.divergence.study;

import dev.hotloop.core.code.Anchor;
import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.code.Layer;
import dev.hotloop.core.code.Listing;
import dev.hotloop.core.code.ssa.Type;
import dev.hotloop.divergence.analysis.Patterns;
import dev.hotloop.divergence.analysis.Spread;
import dev.hotloop.divergence.analysis.Uniformity;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Variables;
import dev.hotloop.divergence.kernel.Kernel;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Colours each value of the IR, and each variable of the source, by how it varies over a warp. */
final class Tints {
  private static final Pattern NAMED = Pattern.compile(" {2}(%[-\\w.$]+|br|switch)[ ].*");
  private static final Pattern TOKEN =
      Pattern.compile(
          "\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+'|//.*|/\\*|\\*/|(?:\\.|->)\\s*\\w+|[\\p{L}\\w]+|[{}]");

  private final Map<Anchor, Map<Integer, Annotations.Tint>> tints = new LinkedHashMap<>();
  private final Map<Variables.Variable, Spread> variables = new HashMap<>();

  static Annotations.Tone tone(Spread spread) {
    return switch (spread) {
      case UNIFORM -> Annotations.Tone.COOL;
      case AFFINE -> Annotations.Tone.MILD;
      case DIVERGENT -> Annotations.Tone.WARM;
    };
  }

  void add(Kernel kernel, Variables named) {
    Listing listing = kernel.unit().listing();
    for (Uniformity facts : kernel.facts()) {
      var patterns = new Patterns(facts);
      for (Body body : facts.bodies()) {
        for (int id = 0; id < body.code().valueCount(); id++) {
          // After a loop that lanes leave at different times, its counter differs too.
          Spread held =
              facts.isUniform(body, id) && !facts.needsOneRegister(body, id)
                  ? Spread.DIVERGENT
                  : patterns.spread(body, id);
          named
              .uses(body, id)
              .forEach(use ->
                  variables.merge(
                      use.variable(),
                      use.linear() || held == Spread.UNIFORM ? held : Spread.DIVERGENT,
                      Spread::worse));
        }
        body.reached()
            .forEach(instruction -> {
              int line = body.irLine(instruction);
              Matcher name = NAMED.matcher(listing.lines().get(line - 1).text());
              if (name.matches()
                  && (instruction.decides() || instruction.type().kind() != Type.Kind.VOID)) {
                Spread spread =
                    instruction.decides()
                        ? (facts.diverges(body, instruction) ? Spread.DIVERGENT : Spread.UNIFORM)
                        : patterns.spread(body, instruction.id());
                put(
                    new Annotations.Tint(
                        new Anchor(Layer.IR, listing.name(), line),
                        name.start(1),
                        name.end(1),
                        tone(spread)),
                    true);
              }
            });
      }
    }
  }

  private void put(Annotations.Tint tint, boolean keepWorse) {
    tints
        .computeIfAbsent(tint.anchor(), _ -> new TreeMap<>())
        .merge(
            tint.from(),
            tint,
            (old, next) -> keepWorse && old.tone().compareTo(next.tone()) > 0 ? old : next);
  }

  List<Annotations.Tint> over(List<Listing> sources) {
    // A later declaration of a name hides an earlier one.
    variables.entrySet().stream()
        .sorted(Comparator.comparingInt(entry -> entry.getKey().line()))
        .forEach(entry ->
            sources.stream()
                .filter(source -> source.name().endsWith("/" + entry.getKey().file()))
                .forEach(source -> paint(source, entry.getKey(), tone(entry.getValue()))));
    return tints.values().stream().flatMap(line -> line.values().stream()).toList();
  }

  /** From its declaration to the brace that ends its scope. */
  private void paint(Listing source, Variables.Variable variable, Annotations.Tone tone) {
    int depth = 0;
    boolean declared = false;
    boolean inComment = false;
    for (int line = variable.line();
        line >= 1 && line <= source.lines().size() && (declared || line == variable.line());
        line++) {
      for (Matcher token = TOKEN.matcher(source.lines().get(line - 1).text()); token.find(); ) {
        String text = token.group();
        if (inComment || text.equals("/*")) {
          inComment = !text.endsWith("*/");
        } else if (text.equals(variable.name())) {
          declared = true;
          put(
              new Annotations.Tint(
                  Anchor.source(source.name(), line), token.start(), token.end(), tone),
              false);
        } else if (declared && text.equals("{")) {
          depth++;
        } else if (declared && text.equals("}") && --depth < (variable.parameter() ? 1 : 0)) {
          return;
        }
      }
    }
  }
}
