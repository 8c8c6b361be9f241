package dev.hotloop.core.code.ssa;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A module of IR, exact enough to be run.
 *
 * @param functions declarations too, in the module's order
 */
public record SsaModule(String triple, List<SsaFunction> functions, List<Variable> variables)
    implements Serializable {
  /**
   * A global variable.
   *
   * @param exported whether code outside the module can name it
   * @param initial null if another module defines it
   */
  public record Variable(
      String symbol, int space, boolean exported, Type type, @Nullable Value initial)
      implements Serializable {}

  /** The function that a call names; empty for an indirect call and for inline assembly. */
  public Optional<SsaFunction> callee(Instruction call) {
    return call.operands().getLast() instanceof Value.Callee callee
        ? Optional.of(functions.get(callee.function()))
        : Optional.empty();
  }
}
