package dev.hotloop.core.code.machine;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;

/**
 * Instructions of a module, from llvm-objdump.
 *
 * @param instructions in address order
 * @param stubs the names of the procedure linkage table's entries, as in "puts@plt", by address
 */
record Disassembly(List<Decoded> instructions, Map<Long, String> stubs) {
  static Disassembly join(List<Disassembly> parts) {
    var stubs = new HashMap<Long, String>();
    parts.forEach(part -> stubs.putAll(part.stubs));
    return new Disassembly(
        parts.stream()
            .flatMap(part -> part.instructions.stream())
            .sorted(Comparator.comparingLong(Decoded::address))
            .toList(),
        stubs);
  }

  /** An instruction's size is the distance to the next, so each waits for the line after it. */
  static Disassembly parse(BufferedReader lines, InstructionSet isa, TreeSet<Long> sectionEnds)
      throws IOException {
    var instructions = new ArrayList<Decoded>();
    var stubs = new HashMap<Long, String>();
    long start = 0;
    String waiting = "";
    boolean prefixed = false;
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      int colon = line.indexOf(':');
      if (line.endsWith("@plt>:")) {
        stubs.put(
            Long.parseUnsignedLong(line.substring(0, line.indexOf(' ')), 16),
            line.substring(line.indexOf('<') + 1, line.length() - 2));
      } else if (colon > 0 && isAddress(line.substring(0, colon).strip())) {
        long address = Long.parseUnsignedLong(line.substring(0, colon).strip(), 16);
        String text = singleSpaced(line, colon + 1);
        if (prefixed) {
          waiting += " " + text;
        } else {
          if (!waiting.isEmpty()) {
            instructions.add(isa.decode(start, size(start, address, sectionEnds), waiting));
          }
          start = address;
          waiting = text;
        }
        prefixed = isa.isPrefix(text);
      }
    }
    if (!waiting.isEmpty()) {
      instructions.add(isa.decode(start, size(start, Long.MAX_VALUE, sectionEnds), waiting));
    }
    instructions.sort(Comparator.comparingLong(Decoded::address));
    return new Disassembly(isa.linked(instructions), stubs);
  }

  private static boolean isAddress(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (!HexFormat.isHexDigit(word.charAt(i))) {
        return false;
      }
    }
    return !word.isEmpty() && word.length() <= 16;
  }

  private static int size(long start, long next, TreeSet<Long> sectionEnds) {
    long sectionEnd = Objects.requireNonNullElse(sectionEnds.higher(start), start + 1);
    return (int) ((next > start ? Math.min(next, sectionEnd) : sectionEnd) - start);
  }

  private static String singleSpaced(String line, int from) {
    String text = line.substring(from).strip().replace('\t', ' ');
    while (text.contains("  ")) {
      text = text.replace("  ", " ");
    }
    return text;
  }
}
