package dev.hotloop.divergence.analysis;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.code.SourceLocation;
import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.core.code.ssa.Value;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Builtin;
import dev.hotloop.divergence.code.Unit;
import dev.hotloop.divergence.code.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Puts the causes of a verdict into words, from the branch back to a thread index or the like. */
public final class Chain {
  private static final int MOST_SUMMARY_STEPS = 3;

  /** One link. Its text is a clause without a full stop, with code between backticks. */
  public record Step(SourceLocation location, int irLine, String text) {}

  private final Uniformity uniformity;
  private final Unit unit;
  private final Variables variables;

  public Chain(Uniformity uniformity, Variables variables) {
    this.uniformity = uniformity;
    this.unit = uniformity.unit;
    this.variables = variables;
  }

  /** Empty for a uniform branch. Arithmetic that the source does not name is left out. */
  public List<Step> of(Body body, Instruction branch) {
    var steps = new ArrayList<Step>();
    Cause.Ref at =
        uniformity.activations(body).stream()
            .filter(activation -> activation.diverges(branch))
            .map(activation -> new Cause.Ref(activation, branch.id()))
            .findFirst()
            .orElse(null);
    while (at != null) {
      Cause cause = at.activation().cause(at.id());
      if (cause == null) {
        break;
      }
      Body here = at.activation().body;
      String text = describe(here, at.id(), cause);
      if (!text.isEmpty() && (steps.isEmpty() || !steps.getLast().text().equals(text))) {
        Instruction shown =
            here.code().isParameter(at.id())
                ? here.code().instructions().getFirst()
                : here.code().instruction(at.id());
        steps.add(new Step(unit.location(here, shown), here.irLine(shown), text));
      }
      at = cause.from();
    }
    return steps;
  }

  /** One sentence with the first links and the last. */
  public static String summary(List<Step> steps) {
    if (steps.isEmpty()) {
      return "Its condition may differ between lanes.";
    }
    var shown = new ArrayList<>(steps.subList(0, Math.min(steps.size() - 1, MOST_SUMMARY_STEPS)));
    shown.add(steps.getLast());
    return shown.stream()
        .map(step -> step.text() + " (line " + step.location().line() + ")")
        .collect(Collectors.joining("; ", "Its condition differs between lanes: ", "."));
  }

  /** Why a uniform branch is so. */
  public String whyUniform(Body body, Instruction branch) {
    if (!(branch.operand(0) instanceof Value.Local condition)) {
      return "Its condition is a constant.";
    }
    if (!uniformity.isUniform(body, condition.id())) {
      return "The conditions on the way to it leave no two lanes of a warp that disagree.";
    }
    boolean cancels =
        body.code().maker(condition).stream()
            .flatMap(test -> test.operands().stream())
            .anyMatch(operand ->
                operand instanceof Value.Local local && !uniformity.isUniform(body, local.id()));
    return cancels
        ? "What it compares differs between lanes, but the outcome is the same for a whole warp."
        : "Its condition has one value for the whole warp.";
  }

  private String describe(Body body, int id, Cause cause) {
    Optional<String> name = variables.name(body, id).map(plain -> "`" + plain + "`");
    String subject = name.orElse("a value");
    Instruction instruction = body.code().isParameter(id) ? null : body.code().instruction(id);
    return switch (cause.kind()) {
      case SOURCE ->
          instruction == null
              ? ""
              : name.map(own -> own + " is ").orElse("it comes from ") + source(instruction);
      case PRIVATE_MEMORY -> subject + " is read from a thread's own array or struct";
      case SYNC -> subject + " depends on which way the branch at line " + line(cause) + " went";
      case TEMPORAL ->
          subject
              + " comes from the loop that lanes leave at different times, at line "
              + line(cause);
      case IRREDUCIBLE ->
          subject
              + " comes from a loop with several entries, in which the branch at line "
              + line(cause)
              + " splits the lanes";
      case ARGUMENT ->
          name.orElse("a parameter")
              + " of `"
              + body.name()
              + "` gets an argument that differs between lanes";
      case RESULT ->
          subject
              + " is the result of `"
              + requireNonNull(cause.from()).activation().body.name()
              + "`";
      case UNKNOWN_CALLER ->
          "`" + body.name() + "` may be called through a pointer, with any arguments";
      case DATA -> {
        if (instruction != null
            && (instruction.op() == Op.LOAD || unit.is(instruction, Builtin.Kind.READ))) {
          yield subject + " is loaded from an address that differs between lanes";
        }
        yield name.map(own -> own + " differs between lanes").orElse("");
      }
    };
  }

  private int line(Cause cause) {
    Cause.Ref branch = requireNonNull(cause.from());
    Body body = branch.activation().body;
    return unit.location(body, body.code().instruction(branch.id())).line();
  }

  private String source(Instruction instruction) {
    Builtin builtin = unit.builtin(instruction).orElse(null);
    if (builtin == null) {
      return switch (instruction.op()) {
        case ATOMICRMW, CMPXCHG -> "the result of an atomic operation";
        case CALL -> "the result of a call through a pointer";
        default -> "an operation that is not known here";
      };
    }
    return switch (builtin.kind()) {
      case THREAD_INDEX, GLOBAL_INDEX -> {
        int dimension = builtin.dimensionIn(instruction);
        if (dimension < 0) {
          yield "a thread index";
        }
        yield unit.dialect() == Unit.Dialect.OPENCL
            ? "the work-item's index in dimension " + dimension
            : "`threadIdx." + "xyz".charAt(dimension) + "`";
      }
      case LANE -> "the lane's number";
      case ATOMIC -> "the result of an atomic operation";
      case SHUFFLE, VOTE, WARP_INDEX -> "a warp function whose result may differ between lanes";
      default -> "the result of `" + unit.name(builtin.name()) + "`, whose code is not known here";
    };
  }
}
