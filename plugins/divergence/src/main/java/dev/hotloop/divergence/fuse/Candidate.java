package dev.hotloop.divergence.fuse;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.divergence.analysis.Spaces;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Unit;
import dev.hotloop.divergence.run.Profile;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A divergent branch with two arms.
 *
 * @param plan null if there is an obstacle
 * @param obstacle why the arms may not be fused; empty if they may
 * @param before the arms' warp instructions over the launches, or in one guessed execution
 * @param after the same once they are fused, as predicted
 */
public record Candidate(
    Body body,
    Instruction branch,
    @Nullable Plan plan,
    String obstacle,
    double before,
    double after) {
  /** Aligning takes the product of two blocks' lengths in time and memory. */
  private static final int LONGEST_BLOCK = 1000;

  /** Without profiles, the rates are guessed. */
  static Optional<Candidate> at(
      Unit unit, Spaces spaces, Body body, Instruction branch, List<Profile> profiles) {
    var arms = new Arms(body, branch);
    if (!arms.exist()) {
      return Optional.empty();
    }
    var rules = new Rules(unit, spaces, body);
    Rates rates = profiles.isEmpty() ? Rates.guessed(body, branch) : Rates.measured(body, profiles);
    return Stream.concat(
            arms.whole().map(twins -> new Plan(body.index(), branch.block(), true, twins)).stream(),
            arms
                .heads()
                .map(twins -> new Plan(body.index(), branch.block(), false, twins))
                .stream())
        .map(shape -> {
          String obstacle = obstacle(unit, body, rules, shape);
          if (!obstacle.isEmpty()) {
            return new Candidate(body, branch, null, obstacle, 0, 0);
          }
          Planner.Priced priced = new Planner(unit, body, rules, rates, shape).plan();
          return new Candidate(body, branch, priced.plan(), "", priced.before(), priced.after());
        })
        // An obstacle anywhere in arms of one shape leaves their first blocks alone too.
        .reduce(
            (whole, heads) -> whole.plan() == null || whole.gain() >= heads.gain() ? whole : heads)
        .or(() ->
            Optional.of(
                new Candidate(
                    body,
                    branch,
                    null,
                    "The arms differ in shape, and one starts with a loop.",
                    0,
                    0)));
  }

  private static String obstacle(Unit unit, Body body, Rules rules, Plan shape) {
    for (int block : new TreeSet<>(shape.armBlocks())) {
      if (body.code().block(block).size() > LONGEST_BLOCK) {
        return "An arm has a block of more than " + LONGEST_BLOCK + " instructions.";
      }
      for (Instruction instruction : body.code().block(block)) {
        Optional<String> found = rules.obstacle(instruction);
        if (found.isPresent()) {
          return "An arm holds "
              + found.get()
              + " (line "
              + unit.location(body, instruction).line()
              + "), so it matters which lanes run it together. Move that out of the arms.";
        }
      }
    }
    return "";
  }

  public double gain() {
    return before - after;
  }
}
