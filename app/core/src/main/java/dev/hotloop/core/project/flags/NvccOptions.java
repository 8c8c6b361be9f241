package dev.hotloop.core.project.flags;

import dev.hotloop.core.project.database.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Translates nvcc's options for clang. Only known ones pass, as clang would accept some with
 * another meaning: it reads {@code -lineinfo} as a library and {@code -use_fast_math} as a symbol.
 */
final class NvccOptions {
  private static final Pattern FOR_HOST =
      Pattern.compile("(?s)(?:-Xcompiler|--compiler-options)[= ](.*)");
  private static final Pattern STANDARD = Pattern.compile("--?std[= ](.*)");
  private static final Pattern WITH_LIST =
      Pattern.compile("(?s)(-[DUI]|(?:-include|-isystem|--[a-z-]+)(?=[= ]))[= ]?(.+)");
  private static final Map<String, String> SHORT_NAMES =
      Map.of(
          "--define-macro",
          "-D",
          "--undefine-macro",
          "-U",
          "--include-path",
          "-I",
          "--pre-include",
          "-include",
          "--system-include",
          "-isystem");

  /** A comma ends an item, unless it is escaped or in quotes. */
  private static final Pattern ITEM = Pattern.compile("(?s)(?:\\\\.|\"(?:\\\\.|[^\"])*+\"|[^,])++");

  private static final Pattern SHARED = Pattern.compile("(?s)-(O.|g|w|pthread|[fmW][^ ]+)");
  private static final Pattern LOOKS_SHARED =
      Pattern.compile("-(ftz|fmad|fatbin|forward-|maxrregcount|Wno-deprecated-gpu).*");

  private NvccOptions() {}

  static List<Option> forClang(List<Option> options, DroppedFlags dropped) {
    var translated = new ArrayList<Option>();
    for (Option option : options) {
      Matcher host = FOR_HOST.matcher(option.text());
      Matcher standard = STANDARD.matcher(option.text());
      Matcher list = WITH_LIST.matcher(option.text());
      String name = list.matches() ? SHORT_NAMES.getOrDefault(list.group(1), list.group(1)) : "";
      if (host.matches()) {
        translated.addAll(Option.group(List.of(host.group(1).strip().split("[,\\s]+", -1))));
      } else if (standard.matches()) {
        translated.add(Option.of("-std=" + standard.group(1)));
      } else if (SHORT_NAMES.containsValue(name)) {
        translated.addAll(forEachItem(name, list.group(2)));
      } else if (option.matches(SHARED) && !option.matches(LOOKS_SHARED)) {
        translated.add(option);
      } else {
        dropped.add(DroppedFlags.Reason.NVCC_ONLY, option);
      }
    }
    return translated;
  }

  private static List<Option> forEachItem(String name, String list) {
    return ITEM.matcher(list)
        .results()
        .map(item -> item.group().replace("\\,", ","))
        .map(item -> name.matches("-[DUI]") ? Option.of(name + item) : Option.of(name, item))
        .toList();
  }
}
