package dev.hotloop.tuning.space;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.tuning.passes.Pass;
import dev.hotloop.tuning.passes.PassCatalog;
import dev.hotloop.tuning.passes.PassLists;
import dev.hotloop.tuning.space.Outline.Node;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The part of the reviewed tables that one LLVM has.
 *
 * @param options the names of all of its options
 * @param pollyPasses the passes that Polly brings, with its clean-up
 * @param optionKnobs the knobs that are options, by name
 */
record Installed(
    Outline outline,
    Set<String> options,
    Set<String> o3Passes,
    Set<String> pollyPasses,
    List<Knob> knobs,
    Map<String, Knob> optionKnobs) {

  static Installed read(Toolchain toolchain, Job job) {
    var lists = new PassLists(toolchain);
    PassCatalog catalog = lists.catalog(job);
    Set<String> options = lists.options(job);
    var outline = new Outline(Pass.parse(String.join("\n", lists.expand("O3", job))), catalog);
    List<Knob> optionKnobs =
        Stream.concat(PollyTable.all().stream(), OptionTable.all().stream())
            .filter(knob -> options.contains(knob.name()))
            .filter(knob ->
                knob.companions().stream().map(Change::optionName).allMatch(options::contains))
            .toList();
    Stream<Node> staged =
        outline.top().stream().flatMap(Node::passes).filter(pass -> pass.polly() != null);
    return new Installed(
        outline,
        options,
        outline.passes().stream().map(Node::name).collect(Collectors.toUnmodifiableSet()),
        Stream.concat(Stream.of(Outline.POLLY_PASS), staged.map(Node::name))
            .collect(Collectors.toUnmodifiableSet()),
        Stream.concat(PassTable.all(outline, catalog).stream(), optionKnobs.stream()).toList(),
        optionKnobs.stream().collect(Collectors.toUnmodifiableMap(Knob::name, knob -> knob)));
  }

  boolean has(String option) {
    return options.contains(Change.optionName(option));
  }

  List<String> companions(Change option) {
    Knob knob = optionKnobs.get(option.subject());
    return knob == null ? List.of() : knob.companions();
  }

  /** False for an option of a pass that does not run, or of a step that is switched off. */
  boolean acts(Change option, Set<String> passes, Set<String> given) {
    Knob knob = optionKnobs.get(option.subject());
    String unlisted = option.subject().startsWith("polly-") ? Outline.POLLY_PASS : "";
    String needs = knob == null ? unlisted : knob.needs();
    return (needs.isEmpty() || passes.contains(needs)) && (knob == null || knob.acts().test(given));
  }
}
