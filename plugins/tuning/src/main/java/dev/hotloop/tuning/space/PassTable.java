package dev.hotloop.tuning.space;

import dev.hotloop.tuning.passes.Pass;
import dev.hotloop.tuning.passes.PassCatalog;
import dev.hotloop.tuning.passes.PassInfo;
import dev.hotloop.tuning.space.Outline.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The reviewed edits of O3's passes. A pass keeps the meaning of any valid IR, so leaving one out
 * or running one of O3's elsewhere is as sound as O3 is. Passes that O3 lacks are admitted singly.
 */
final class PassTable {
  private static final String COMBINE = "instcombine<no-verify-fixpoint>";

  /** O3's optimisations, with how often each run is left out. The rest lower or analyse. */
  private static final Map<String, Double> REMOVABLE =
      weigh(
          Map.of(
              1.5, "gvn loop-vectorize slp-vectorizer loop-unroll loop-unroll-full loop-idiom",
              0.6, "licm loop-rotate indvars jump-threading reassociate loop-load-elim inline",
              0.25, "simple-loop-unswitch simplifycfg instcombine correlated-propagation",
              0.1,
                  "sroa early-cse tailcallelim mldst-motion vector-combine memcpyopt dse"
                      + " argpromotion ipsccp constraint-elimination aggressive-instcombine"
                      + " callsite-splitting div-rem-pairs loop-sink loop-deletion"));

  /** O3's own passes that can find more to do at another place. */
  private static final List<String> REPEATABLE =
      List.of(
          "gvn",
          "sroa",
          "early-cse<memssa>",
          "jump-threading",
          "correlated-propagation",
          "reassociate",
          "dse",
          "slp-vectorizer",
          "loop-mssa(licm)",
          "loop-mssa(simple-loop-unswitch<nontrivial>)",
          "loop(loop-rotate)",
          "loop(indvars)",
          "loop(loop-unroll-full)");

  private final Outline outline;
  private final PassCatalog catalog;
  private final List<Node> late;

  private PassTable(Outline outline, PassCatalog catalog) {
    this.outline = outline;
    this.catalog = catalog;
    late = outline.beside("loop-vectorize");
  }

  static List<Knob> all(Outline outline, PassCatalog catalog) {
    var table = new PassTable(outline, catalog);
    return Stream.of(table.additions(), table.repetitions(), table.parameters(), table.removals())
        .flatMap(knobs -> knobs)
        .filter(knob -> !knob.settings().isEmpty())
        .toList();
  }

  private Stream<Knob> additions() {
    List<Node> threading =
        outline.passes().stream().filter(pass -> pass.name().equals("jump-threading")).toList();
    return Stream.of(
        // Simplifies what vectorising and unrolling have exposed, with O3's own passes.
        add("default<O3>", 5, List.of(outline.top().getLast())),
        // Moves the vectoriser's tests of overlap out of outer loops, with O3's own passes.
        add(
            "function(early-cse,correlated-propagation,"
                + COMBINE
                + ",loop-mssa(licm,simple-loop-unswitch<nontrivial>),simplifycfg)",
            6,
            before("loop-load-elim")),
        // Reuses loads across the copies of an unrolled body, and packs them into vectors.
        add("function(gvn,slp-vectorizer)", 6, before("transform-warning")),
        // Unrolls before vectorising, so that the straight-line vectoriser sees the copies.
        add("loop-unroll<O3>", 4, before("loop-distribute", "slp-vectorizer")),
        // Interleaves outer iterations where the dependence analysis allows; each keeps its order.
        // It must stand before the vectoriser: the analysis misjudges vector loads and stores.
        add("loop(loop-unroll-and-jam)", 18, before("loop-distribute")).experimental(),
        // Copies the paths of a state machine so that each jumps straight to its next state.
        add("dfa-jump-threading", 6, threading.stream().skip(1).toList()).experimental(),
        // Moves instructions without effects into the branch that uses them.
        add("sink", 4, before("loop-distribute", "div-rem-pairs")));
  }

  private Stream<Knob> repetitions() {
    List<Node> anywhere =
        Stream.concat(outline.beside("reassociate").stream(), late.stream()).toList();
    return REPEATABLE.stream().map(pass -> add(pass, 1, anywhere));
  }

  /** Each of these parameters makes a pass do less, or more of the same. */
  private Stream<Knob> parameters() {
    return Stream.of(
            vary("gvn", 3, "no-pre", "no-load-pre"),
            vary("loop-unroll", 2, "no-partial", "no-peeling"),
            vary("simple-loop-unswitch", 0.5, "no-nontrivial"),
            vary(
                "simplifycfg",
                0.3,
                "no-speculate-blocks",
                "no-switch-to-lookup",
                "no-sink-common-insts"),
            vary("licm", 0.3, "no-allowspeculation"))
        .flatMap(knobs -> knobs);
  }

  private Stream<Knob> removals() {
    return outline.passes().stream()
        .filter(pass -> REMOVABLE.containsKey(pass.name()))
        .map(pass ->
            Knob.of(
                pass.name(),
                REMOVABLE.getOrDefault(pass.name(), 0.0),
                List.of(outline.removing(pass))));
  }

  private Knob add(String text, double percent, List<Node> places) {
    Pass added = Pass.parse(text).getFirst();
    boolean installed = added.leaves().allMatch(pass -> catalog.find(pass.text()).isPresent());
    return Knob.of(
        added.leaves().findFirst().orElseThrow().name(),
        percent,
        installed
            ? places.stream().map(place -> outline.adding(added, place)).toList()
            : List.of());
  }

  private List<Node> before(String... names) {
    return late.stream().filter(node -> List.of(names).contains(node.name())).toList();
  }

  private Stream<Knob> vary(String name, double percent, String... parameters) {
    List<String> known = catalog.find(name).map(PassInfo::parameters).orElse(List.of());
    return outline.passes().stream()
        .filter(pass -> pass.name().equals(name))
        .map(pass -> {
          List<String> own = Pass.parse(pass.text()).getFirst().parameters();
          return Knob.of(
              name,
              percent,
              Stream.of(parameters)
                  .filter(parameter -> !own.contains(parameter))
                  .filter(parameter -> known.contains(parameter) || known.contains(on(parameter)))
                  .map(parameter -> outline.replacing(pass, withParameter(name, own, parameter)))
                  .toList());
        });
  }

  private static String withParameter(String name, List<String> own, String parameter) {
    return Stream.concat(
            own.stream().filter(old -> !old.equals(on(parameter))), Stream.of(parameter))
        .collect(Collectors.joining(";", name + "<", ">"));
  }

  private static String on(String parameter) {
    return parameter.replaceFirst("^no-", "");
  }

  private static Map<String, Double> weigh(Map<Double, String> groups) {
    var weights = new HashMap<String, Double>();
    groups.forEach((percent, names) ->
        Stream.of(names.split(" ")).forEach(name -> weights.put(name, percent)));
    return Map.copyOf(weights);
  }
}
