package dev.hotloop.model.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the innermost loops of assembly by the comments that LLVM writes, and their steps in the
 * IR.
 */
final class MachineLoops {
  private static final Pattern FUNCTION = Pattern.compile("\\S+:\\s+(?:#|//) @(\\S+)");
  private static final Pattern BLOCK =
      Pattern.compile("(?:\\.L(BB\\d+_\\d+):|(?:#|//) %bb\\.\\d+:)(?:\\s+(?:#|//) %(\\S+))?.*");
  private static final Pattern MEMBER = Pattern.compile(".*in Loop: Header=(BB\\d+_\\d+).*");
  private static final Pattern FILE =
      Pattern.compile("\\s+\\.file\\s+(\\d+)\\s+(?:\"([^\"]*)\"\\s+)?\"([^\"]*)\".*");
  private static final Pattern LOCATION = Pattern.compile("\\s+\\.loc\\s+(\\d+)\\s+(\\d+).*");
  private static final Pattern CALL = Pattern.compile("(?:callq?|bl)\\s+\\*?([\\w.]*).*");
  private static final Pattern STEP =
      Pattern.compile(" +%\\S+ = add (?:n[su]w )*i\\d+ %([-\\w.$]+), -?(\\d{1,6})\\b.*");
  private static final Pattern PHI = Pattern.compile(" +%([-\\w.$]+) = phi i\\d+ .*");

  /**
   * An innermost loop.
   *
   * @param callCycles of the maths functions that it calls, which are not among its instructions
   */
  record Loop(
      Set<Place> places, List<String> instructions, double callCycles, long step, boolean counts) {}

  private static final class Draft {
    final Set<Place> places = new HashSet<>();
    final List<String> instructions = new ArrayList<>();
    String function = "";
    String header = "";
    boolean innermost;
  }

  private MachineLoops() {}

  /** Leaves out those that call anything else than the maths library. */
  static List<Loop> in(List<String> assembly, List<String> ir, Path directory) {
    var drafts = new LinkedHashMap<String, Draft>();
    var files = new HashMap<String, String>();
    String function = "";
    String label = "";
    String blockName = "";
    Draft current = null;
    Place place = new Place("", 0);
    for (String line : assembly) {
      Matcher found = FUNCTION.matcher(line);
      if (found.matches()) {
        function = found.group(1);
      } else if (found.usePattern(BLOCK).matches()) {
        label = Objects.toString(found.group(1), "");
        blockName = Objects.toString(found.group(2), "");
        current = null;
      } else if (found.usePattern(FILE).matches()) {
        files.put(
            found.group(1),
            directory
                .resolve(unescaped(Objects.toString(found.group(2), "")))
                .resolve(unescaped(found.group(3)))
                .normalize()
                .toString());
      } else if (found.usePattern(LOCATION).matches()) {
        place = new Place(files.getOrDefault(found.group(1), ""), Integer.parseInt(found.group(2)));
      } else if (current != null && line.matches("\\t[a-z].*")) {
        current.instructions.add(line.replaceFirst("\\s(# |//).*", "").strip());
        current.places.add(place);
      }
      if (line.contains("This Inner Loop Header")) {
        current = drafts.computeIfAbsent(label, _ -> new Draft());
        current.innermost = true;
        current.function = function;
        current.header = blockName;
      } else if (found.usePattern(MEMBER).matches()) {
        current = drafts.computeIfAbsent(found.group(1), _ -> new Draft());
      }
    }
    return drafts.values().stream()
        .filter(draft -> draft.innermost)
        .flatMap(draft -> finished(draft, ir).stream())
        .toList();
  }

  private static String unescaped(String written) {
    return written.contains("\\")
        ? new String(written.translateEscapes().getBytes(ISO_8859_1), UTF_8)
        : written;
  }

  private static Optional<Loop> finished(Draft draft, List<String> ir) {
    var instructions = new ArrayList<String>();
    double callCycles = 0;
    for (String instruction : draft.instructions) {
      Matcher call = CALL.matcher(instruction);
      if (!call.matches()) {
        instructions.add(instruction);
      } else if (Library.cycles(call.group(1)).isEmpty()) {
        return Optional.empty();
      } else if (!call.group(1).startsWith("sqrt")) {
        // That one is called only to set errno.
        callCycles += Library.cycles(call.group(1)).getAsDouble();
      }
    }
    List<String> body =
        ir.stream()
            .dropWhile(line ->
                !(line.startsWith("define ")
                    && line.replace("\"", "").contains("@" + draft.function + "(")))
            .takeWhile(line -> !line.equals("}"))
            .toList();
    Set<String> phis =
        body.stream()
            .dropWhile(line -> !line.startsWith(draft.header + ":"))
            .takeWhile(line -> !line.isBlank())
            .map(PHI::matcher)
            .filter(Matcher::matches)
            .map(phi -> phi.group(1))
            .collect(Collectors.toSet());
    // An unrolled counter has a sum for each copy, and the last is its step.
    Map<String, Long> steps =
        body.stream()
            .map(STEP::matcher)
            .filter(step ->
                step.matches()
                    && phis.contains(step.group(1))
                    && isCarried(step.group(), body, step.group(1)))
            .collect(
                Collectors.toMap(
                    step -> step.group(1), step -> Long.parseLong(step.group(2)), Math::max));
    Optional<String> counter =
        steps.keySet().stream().filter(name -> name.matches("index\\d*|niter\\d*")).findFirst();
    long step =
        counter
            .map(steps::get)
            .orElseGet(() -> steps.values().stream().min(Long::compare).orElse(1L));
    var places = new HashSet<>(draft.places);
    startLine(draft.header, body, ir)
        .ifPresent(
            line -> draft.places.forEach(place -> places.add(new Place(place.file(), line))));
    return instructions.isEmpty()
        ? Optional.empty()
        : Optional.of(new Loop(places, instructions, callCycles, step, counter.isPresent()));
  }

  /**
   * By its metadata, since no instruction of a vectorised loop need be from the line of its head.
   */
  private static Optional<Integer> startLine(String header, List<String> body, List<String> ir) {
    return firstGroup(body, " +br .*label %" + Pattern.quote(header) + ",.* !llvm.loop (!\\d+).*")
        .flatMap(loop -> firstGroup(ir, loop + " = distinct !\\{" + loop + ", (!\\d+).*"))
        .flatMap(
            start -> firstGroup(ir, start + " = (?:distinct )?!DILocation\\(line: (\\d{1,9}).*"))
        .map(Integer::parseInt);
  }

  private static Optional<String> firstGroup(List<String> lines, String pattern) {
    return lines.stream()
        .map(Pattern.compile(pattern)::matcher)
        .filter(Matcher::matches)
        .map(found -> found.group(1))
        .findFirst();
  }

  /** Whether a sum is what its phi takes in the next iteration. */
  private static boolean isCarried(String sum, List<String> body, String phi) {
    String name = sum.strip().replaceFirst(" .*", "");
    return body.stream()
        .anyMatch(
            line -> line.startsWith("  %" + phi + " = phi ") && line.contains("[ " + name + ","));
  }
}
