package dev.hotloop.cpi.count.callgrind;

import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.SourceText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What valgrind said in one run.
 *
 * @param byProcess the text, by the process's id
 */
record Logs(Map<String, String> byProcess) {
  static final String PREFIX = "log.";

  private static final Pattern UNREADABLE =
      Pattern.compile("for image:\\n==\\d+== Valgrind: +\"(.+)\"\\n");
  private static final Pattern UNHANDLED =
      Pattern.compile(
          "unhandled instruction bytes: (0x\\w+)(?s:.*?)Unrecognised instruction.*\\n.* at 0x\\w+: (\\S+)");
  private static final Pattern COMPLAINT = Pattern.compile("(?i)valgrind: +(\\S.*)");

  /** The first byte of every instruction in AVX-512's encoding. */
  private static final String EVEX = "0x62";

  static Logs in(Path folder) {
    var texts = new TreeMap<String, String>();
    for (Path file : FileTrees.list(folder)) {
      String name = file.getFileName().toString();
      if (name.startsWith(PREFIX)) {
        texts.put(name.substring(PREFIX.length()), String.join("\n", SourceText.lines(file)));
      }
    }
    return new Logs(texts);
  }

  /** The files at whose debug information valgrind gave up, as 3.19 does at clang's DWARF 5. */
  List<Path> unreadable() {
    return matches(UNREADABLE).map(found -> Path.of(found.group(1))).distinct().toList();
  }

  /** Why a process died of an instruction. One that only probed for it and went on is no matter. */
  Optional<String> fatalInstruction() {
    return byProcess.values().stream()
        .filter(text -> text.contains("default action of signal 4"))
        .flatMap(text -> UNHANDLED.matcher(text).results())
        .findFirst()
        .map(found ->
            "valgrind cannot run "
                + (found.group(1).equals(EVEX) ? "the AVX-512 code" : "an instruction")
                + (found.group(2).equals("???") ? " in the program" : " in " + found.group(2))
                + ". Link the program with -Wl,--emit-relocs, so that BOLT can count it, or compile it with -march=x86-64-v3.");
  }

  Optional<String> complaint() {
    return matches(COMPLAINT).map(found -> found.group(1)).findFirst();
  }

  /** The ids of the processes that ended in a program of this name. */
  List<String> running(Path program) {
    return byProcess.entrySet().stream()
        .filter(log ->
            log.getValue()
                .lines()
                .filter(line -> line.contains("== Command: "))
                .anyMatch(line -> names(line, program)))
        .map(Map.Entry::getKey)
        .toList();
  }

  private static boolean names(String commandLine, Path program) {
    String name = program.getFileName().toString().replace(" ", "\\ ");
    return Pattern.compile("Command: (?:(?:\\\\.|[^\\s/])*+/)*+" + Pattern.quote(name) + "(?: |$)")
        .matcher(commandLine)
        .find();
  }

  private Stream<MatchResult> matches(Pattern pattern) {
    return byProcess.values().stream().flatMap(text -> pattern.matcher(text).results());
  }
}
