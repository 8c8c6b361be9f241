package dev.hotloop.tuning.steps;

import dev.hotloop.tuning.passes.PassCatalog;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Turns the class names in opt's dumps into the names that a list uses. */
final class PassNames {
  /** Those that do not follow from the class's name. */
  private static final Map<String, String> IRREGULAR =
      Map.ofEntries(
          Map.entry("alwaysinliner", "always-inline"),
          Map.entry("argumentpromotion", "argpromotion"),
          Map.entry("codepreparation", "polly-prepare"),
          Map.entry("constantmerge", "constmerge"),
          Map.entry("controlheightreduction", "chr"),
          Map.entry("correlatedvaluepropagation", "correlated-propagation"),
          Map.entry("deadargumentelimination", "deadargelim"),
          Map.entry("eliminateavailableexternally", "elim-avail-extern"),
          Map.entry("entryexitinstrumenter", "ee-instrument"),
          Map.entry("forcefunctionattrs", "forceattrs"),
          Map.entry("indvarsimplify", "indvars"),
          Map.entry("inferfunctionattrs", "inferattrs"),
          Map.entry("inliner", "inline"),
          Map.entry("loopfullunroll", "loop-unroll-full"),
          Map.entry("loopfuse", "loop-fusion"),
          Map.entry("loopidiomrecognize", "loop-idiom"),
          Map.entry("looploadelimination", "loop-load-elim"),
          Map.entry("loopstrengthreduce", "loop-reduce"),
          Map.entry("lowerexpectintrinsic", "lower-expect"),
          Map.entry("mergedloadstoremotion", "mldst-motion"),
          Map.entry("pollyfunction", "polly"),
          Map.entry("postorderfunctionattrs", "function-attrs"),
          Map.entry("promote", "mem2reg"),
          Map.entry("reversepostorderfunctionattrs", "rpo-function-attrs"),
          Map.entry("sinking", "sink"),
          Map.entry("warnmissedtransformations", "transform-warning"));

  private final Map<String, String> names = new HashMap<>(IRREGULAR);

  PassNames(PassCatalog catalog) {
    catalog.all().forEach(pass -> names.putIfAbsent(pass.name().replace("-", ""), pass.name()));
  }

  /** The class's own name, if no pass matches it. */
  String of(String className) {
    String key = className.replaceAll(".*::|Pass$", "").toLowerCase(Locale.ROOT);
    return names.getOrDefault(key, className);
  }
}
