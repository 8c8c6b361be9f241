package dev.hotloop.divergence.run;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.ssa.SsaFunction;
import dev.hotloop.core.code.ssa.Type;
import dev.hotloop.core.project.KernelLaunch;
import dev.hotloop.divergence.analysis.Spaces;
import dev.hotloop.divergence.code.Bits;
import dev.hotloop.divergence.code.Body;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** A kernel's parameters as a launch lists them: a struct or a vector field by field. */
public final class Signature {
  private static final int MOST_FIELDS = 4096;

  /**
   * One argument of a launch.
   *
   * @param offset within its parameter, in bytes
   */
  public record Field(String name, int parameter, Type type, long offset) {
    /** As a message names it. */
    String expected() {
      return switch (type.kind()) {
        case POINTER -> "a buffer";
        case REAL -> "an f" + type.bits();
        default -> "an i" + Math.max(Byte.SIZE, type.bits());
      };
    }

    public boolean isShared() {
      return type.kind() == Type.Kind.POINTER
          && Spaces.ofAddressSpace(type.space()) == Spaces.SHARED;
    }
  }

  private Signature() {}

  public static Type type(SsaFunction.Parameter parameter) {
    return Objects.requireNonNullElse(parameter.byValue(), parameter.type());
  }

  public static List<Field> fields(Body kernel) {
    var fields = new ArrayList<Field>();
    for (int i = 0; i < kernel.code().parameters().size(); i++) {
      SsaFunction.Parameter parameter = kernel.code().parameters().get(i);
      String name =
          parameter.name().isEmpty()
              ? "argument" + (i + 1)
              : parameter.name().replaceFirst("\\.coerce$", "");
      Type type = type(parameter);
      if (type.leafCount() > MOST_FIELDS
          || !type.leaves().stream().allMatch(leaf -> leaf.type().isScalar())) {
        throw HotloopException.badInput(
            "A launch cannot give `" + name + "` of " + kernel.name() + ".",
            "It takes buffers, numbers, and structs of up to " + MOST_FIELDS + " of them.");
      }
      int position = 0;
      for (Type.Leaf leaf : type.leaves()) {
        fields.add(
            new Field(
                type.isScalar() ? name : name + "." + position++, i, leaf.type(), leaf.offset()));
      }
    }
    return fields;
  }

  /** The kernel's fields, once it is clear that the launch's arguments suit them. */
  public static List<Field> checked(Body kernel, KernelLaunch launch) {
    List<Field> fields = fields(kernel);
    String advice =
        kernel.name()
            + " takes "
            + (fields.isEmpty()
                ? "nothing"
                : fields.stream()
                    .map(field -> field.name() + " (" + field.expected() + ")")
                    .collect(Collectors.joining(", ")))
            + ".";
    if (fields.size() != launch.args().size()) {
      throw HotloopException.badInput(
          "The launch of "
              + launch.kernel()
              + " has "
              + launch.args().size()
              + " arguments, and needs "
              + fields.size()
              + ".",
          advice);
    }
    for (int i = 0; i < fields.size(); i++) {
      if (!suits(fields.get(i).type(), launch.args().get(i))) {
        throw HotloopException.badInput(
            "Argument "
                + (i + 1)
                + " of the launch of "
                + launch.kernel()
                + " is not "
                + fields.get(i).expected()
                + ".",
            advice);
      }
    }
    return fields;
  }

  private static boolean suits(Type type, KernelLaunch.Argument argument) {
    return switch (argument) {
      case KernelLaunch.Buffer _ -> type.kind() == Type.Kind.POINTER;
      case KernelLaunch.FloatingScalar _ -> type.kind() == Type.Kind.REAL;
      case KernelLaunch.IntegerScalar(var _, long value) ->
          type.kind() == Type.Kind.POINTER
              ? value == 0
              : type.kind() == Type.Kind.INTEGER
                  && (Bits.signed(value, type.bits()) == value
                      || (value & Bits.mask(type.bits())) == value);
    };
  }
}
