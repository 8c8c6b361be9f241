package dev.hotloop.tuning.passes;

import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.text.Formats;
import dev.hotloop.core.text.Spelling;
import dev.hotloop.core.toolchain.Toolchain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns what the user writes into pipelines that the installed opt accepts. Thread-safe. */
public final class PassLists {
  /** The word for the project's own level. */
  public static final String BASELINE = "baseline";

  /** A pipeline travels as one argument, and Linux limits those to 128 KiB. */
  private static final int MAX_PIPELINE_LENGTH = 120_000;

  private static final Pattern OPTION = Pattern.compile("(?m)^  --?(\\w[\\w.-]*)");
  private static final Map<Toolchain, PassCatalog> CATALOGS = new ConcurrentHashMap<>();

  private final Opt opt;

  public PassLists(Toolchain toolchain) {
    opt = new Opt(toolchain);
  }

  public PassCatalog catalog(Job job) {
    return CATALOGS.computeIfAbsent(opt.toolchain(), _ -> PassCatalog.read(opt, job));
  }

  /** The names of opt's options, without dashes. */
  public Set<String> options(Job job) {
    return OPTION
        .matcher(opt.listOptions(job))
        .results()
        .map(found -> found.group(1))
        .collect(Collectors.toUnmodifiableSet());
  }

  /**
   * Checks and nests a list.
   *
   * @throws PassListException at the first fault
   */
  public PassList resolve(String text, Job job) {
    List<Pass> written = PassParser.parse(text);
    if (written.size() == 1 && !written.getFirst().isWrapper()) {
      String word = written.getFirst().text();
      Optional<String> level =
          word.equals(BASELINE)
              ? Optional.of("")
              : Names.level(word).filter(Optimization.LEVELS::contains);
      if (level.isPresent()) {
        return new PassList(level.get(), List.of());
      }
    }
    PassCatalog catalog = catalog(job);
    var nester = new Nester(catalog);
    List<Pass> nested = nester.nest(new Names(catalog).resolve(written));
    String pipeline = Pass.print(nested);
    if (pipeline.length() > MAX_PIPELINE_LENGTH) {
      throw written
          .getLast()
          .problem(
              "The nested pipeline is longer than "
                  + Formats.exact((long) MAX_PIPELINE_LENGTH)
                  + " characters.",
              "Shorten the list.");
    }
    Optional<String> objection = opt.objection(pipeline, job);
    if (objection.isPresent()) {
      throw blame(nested, objection.get(), job);
    }
    return new PassList(pipeline, nester.repairs());
  }

  /**
   * As {@link #resolve(String, Job)}, with a fault worded for the user; {@code where} names the
   * list.
   */
  public PassList resolve(String where, String text, Job job) {
    try {
      return resolve(text, job);
    } catch (PassListException fault) {
      throw fault.in(where, text);
    }
  }

  /**
   * A resolved level or pipeline with one pass a line, and each level in it replaced by its passes.
   * The lines are a valid list themselves.
   */
  public List<String> expand(String passes, Job job) {
    String pipeline = Names.level(passes).map(level -> "default<" + level + ">").orElse(passes);
    return Pass.outline(expandLevels(PassParser.parse(pipeline), job));
  }

  /** A resolved list as one would edit it: one pass a line. */
  public static List<String> editable(String passes) {
    return passes.isEmpty() ? List.of(BASELINE) : Pass.outline(PassParser.parse(passes));
  }

  private List<Pass> expandLevels(List<Pass> passes, Job job) {
    var expanded = new ArrayList<Pass>();
    for (Pass pass : passes) {
      if (pass.name().equals("default")) {
        expanded.addAll(PassParser.parse(opt.spellOut(pass.text(), job)));
      } else {
        expanded.add(pass.withChildren(expandLevels(pass.children(), job)));
      }
    }
    return expanded;
  }

  /** Finds the first pass that opt rejects by halving, since its messages give no position. */
  private PassListException blame(List<Pass> nested, String objection, Job job) {
    List<Pass> leaves = nested.stream().flatMap(Pass::leaves).toList();
    int low = 0;
    int high = leaves.size();
    while (high - low > 1) {
      int middle = (low + high) / 2;
      String half = Pass.print(new Nester(catalog(job)).nest(leaves.subList(low, middle)));
      if (opt.objection(half, job).isPresent()) {
        high = middle;
      } else {
        low = middle;
      }
    }
    Pass culprit = leaves.get(low);
    List<String> known = catalog(job).find(culprit.text()).orElseThrow().parameters();
    return culprit.problem(
        "opt rejects this: " + objection + ".", advice(culprit, objection, known));
  }

  private static String advice(Pass culprit, String objection, List<String> known) {
    if (known.isEmpty()) {
      return "";
    }
    return culprit.parameters().stream()
        .filter(parameter -> !known.contains(parameter))
        .filter(parameter -> objection.contains(parameter.replaceFirst("^no-", "")))
        .filter(
            parameter -> known.stream().anyMatch(name -> Spelling.distance(parameter, name) <= 3))
        .findFirst()
        .map(parameter -> Names.didYouMean(parameter, known))
        .orElse(culprit.name() + " takes " + String.join(", ", known) + ".");
  }
}
