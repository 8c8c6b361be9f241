package dev.hotloop.tuning.passes;

import dev.hotloop.core.job.Job;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The passes of one opt. Immutable. */
public final class PassCatalog {
  private static final Pattern HEADING =
      Pattern.compile(
          "(Module|CGSCC|Function|LoopNest|Loop) (passes|passes with params|analyses):");
  private static final List<String> SPEED_LEVELS = List.of("O0", "O1", "O2", "O3", "Os", "Oz");
  private static final List<String> WHOLE_PIPELINES =
      List.of("default", "thinlto-pre-link", "thinlto", "lto-pre-link", "lto");

  // opt does not list what its extensions add, so each group is offered only if opt accepts it.
  private static final List<List<PassInfo>> POLLY =
      List.of(
          List.of(
              plain("polly-prepare", Level.FUNCTION),
              plain("print<polly-detect>", Level.FUNCTION),
              plain("print<polly-function-scops>", Level.FUNCTION),
              plain("require<polly-detect>", Level.FUNCTION),
              plain("require<polly-function-scops>", Level.FUNCTION),
              plain("polly-simplify", Level.SCOP),
              plain("polly-optree", Level.SCOP),
              plain("polly-delicm", Level.SCOP),
              plain("polly-prune-unprofitable", Level.SCOP),
              plain("polly-dce", Level.SCOP),
              plain("polly-mse", Level.SCOP),
              plain("polly-opt-isl", Level.SCOP),
              plain("polly-codegen", Level.SCOP),
              plain("polly-import-jscop", Level.SCOP),
              plain("polly-export-jscop", Level.SCOP),
              plain("print<polly-ast>", Level.SCOP),
              plain("require<polly-ast>", Level.SCOP),
              plain("require<polly-dependences>", Level.SCOP)),
          List.of(
              new PassInfo("polly", List.of(Level.MODULE, Level.FUNCTION), List.of("no-opt-isl")),
              new PassInfo(
                  "polly-custom",
                  List.of(Level.MODULE, Level.FUNCTION),
                  List.of(
                      "prepare", "simplify", "optree", "delicm", "prune", "opt-isl", "codegen"))));

  private final Map<String, PassInfo> byName = new TreeMap<>();

  private PassCatalog() {}

  static PassCatalog read(Opt opt, Job job) {
    var catalog = new PassCatalog();
    WHOLE_PIPELINES.forEach(
        name -> catalog.add(new PassInfo(name, List.of(Level.MODULE), SPEED_LEVELS)));
    catalog.addListed(opt.listPasses(job));
    for (List<PassInfo> group : POLLY) {
      String probe =
          group.stream()
              .map(pass ->
                  pass.levels().contains(Level.SCOP) ? "scop(" + pass.name() + ")" : pass.name())
              .collect(Collectors.joining(",", "function(", ")"));
      if (opt.objection(probe, job).isEmpty()) {
        group.forEach(catalog::add);
      }
    }
    return catalog;
  }

  /** By name. */
  public List<PassInfo> all() {
    return List.copyOf(byName.values());
  }

  /**
   * The entry for a name with or without parameters, as in "gvn&lt;pre&gt;" or
   * "print&lt;loops&gt;".
   */
  public Optional<PassInfo> find(String text) {
    PassInfo exact = byName.get(text);
    int open = text.lastIndexOf('<');
    if (exact != null || open < 0) {
      return Optional.ofNullable(exact);
    }
    return Optional.ofNullable(byName.get(text.substring(0, open)))
        .filter(info -> !info.parameters().isEmpty());
  }

  private void addListed(String listing) {
    Matcher heading = HEADING.matcher("");
    for (String line : listing.lines().filter(text -> !text.isBlank()).toList()) {
      if (!line.startsWith(" ")) {
        heading = HEADING.matcher(line.strip());
      } else if (heading.matches()) {
        addEntry(line.strip(), heading.group(1), heading.group(2));
      }
    }
  }

  private void addEntry(String entry, String unit, String section) {
    Level level = Level.valueOf(unit.replace("Nest", "").toUpperCase(Locale.ROOT));
    // A parameter's own placeholder is in brackets too, as in alloc-token<mode=<mode>>.
    int open = entry.endsWith(">>") ? entry.indexOf('<') : entry.lastIndexOf('<');
    if (section.equals("analyses")) {
      add(plain("require<" + entry + ">", level));
      add(plain("invalidate<" + entry + ">", level));
    } else if (section.equals("passes") || open < 0) {
      add(plain(entry, level));
    } else {
      List<String> parameters =
          List.of(entry.substring(open + 1, entry.length() - 1).split(";", -1));
      add(new PassInfo(entry.substring(0, open), List.of(level), parameters));
    }
  }

  private void add(PassInfo info) {
    byName.merge(info.name(), info, PassInfo::merge);
  }

  private static PassInfo plain(String name, Level level) {
    return new PassInfo(name, List.of(level), List.of());
  }
}
