package dev.hotloop.divergence.front;

import dev.hotloop.core.project.SourceUnit;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

/** Picks out of a unit's flags those that bear on device code. The rest are for the host. */
final class DeviceFlags {
  private static final Pattern WITH_VALUE =
      Pattern.compile("-([DUI]|include|imacros|isystem|iquote|idirafter)");
  private static final Pattern KEPT =
      Pattern.compile(
          "(?s)-([DUI].+|(isystem|iquote|idirafter).+|O[123sz]|cl-(?!opt-disable).+|ffp-contract=.+|ffast-math|f(no-)?(unroll-loops|strict-aliasing|wrapv|(un)?signed-char))");

  private DeviceFlags() {}

  static List<String> of(SourceUnit unit) {
    var kept = new ArrayList<String>();
    for (Iterator<String> flags = unit.flags().iterator(); flags.hasNext(); ) {
      String flag = flags.next();
      if (WITH_VALUE.matcher(flag).matches() && flags.hasNext()) {
        kept.addAll(List.of(flag, flags.next()));
      } else if (KEPT.matcher(flag).matches()
          || (unit.language() == SourceUnit.Language.CUDA
              && flag.matches("-std=(c|gnu)\\+\\+(?!98|03).+"))) {
        kept.add(flag);
      }
    }
    return kept;
  }
}
