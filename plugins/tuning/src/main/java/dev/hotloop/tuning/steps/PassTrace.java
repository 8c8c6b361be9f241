package dev.hotloop.tuning.steps;

import java.util.List;

/**
 * What each pass of a list did to one function.
 *
 * @param functions all that the file defines, to choose another from
 * @param callers those that use the function, and so may have inlined it
 * @param complete false if opt aborted or a limit was reached; a note then says so
 */
public record PassTrace(
    String file,
    DefinedFunction function,
    List<DefinedFunction> functions,
    List<DefinedFunction> callers,
    List<Step> steps,
    boolean complete,
    List<String> notes) {

  public List<Step> changes() {
    return steps.stream().filter(Step::changed).toList();
  }

  /** As in "31 of 212 steps changed it, from 64 to 410 instructions". */
  public String summary() {
    if (steps.isEmpty()) {
      return "no pass ran on it";
    }
    Step last = steps.getLast();
    return changes().size()
        + " of "
        + steps.size()
        + " steps changed it, from "
        + steps.getFirst().before().instructions()
        + (last.removes()
            ? " instructions to none"
            : " to " + last.after().instructions() + " instructions");
  }
}
