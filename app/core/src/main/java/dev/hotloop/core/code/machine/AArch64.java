package dev.hotloop.core.code.machine;

import dev.hotloop.core.code.Listing;
import dev.hotloop.core.code.machine.MachineInstruction.Flow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * AArch64. Its jump tables are not read, so an indirect jump leads to the code that nothing else
 * reaches.
 */
final class AArch64 implements InstructionSet {
  static final int ELF_MACHINE = 183;

  private static final Pattern LAST_ADDRESS = Pattern.compile("(?<= )0x(\\p{XDigit}{1,16})$");

  /**
   * The offset into a page, after its register; not that of an access that changes the register.
   */
  private static final Pattern OFFSET =
      Pattern.compile("(?:^add x\\d+, |\\[)(x\\d+)(, #0x(\\p{XDigit}{1,3})|)]?$");

  private static final Pattern REGISTER = Pattern.compile("\\b[xw](\\d+)\\b");

  @Override
  public List<String> disassemblerOptions() {
    return List.of();
  }

  @Override
  public boolean isPrefix(String text) {
    return false;
  }

  @Override
  public Decoded decode(long address, int size, String line) {
    int remark =
        IntStream.of(line.indexOf(" //"), line.indexOf(" <"))
            .filter(at -> at >= 0)
            .min()
            .orElse(line.length());
    String text = line.substring(0, remark);
    Flow flow = flow(mnemonic(text));
    Matcher last = LAST_ADDRESS.matcher(text);
    long named = last.find() ? Long.parseUnsignedLong(last.group(1), 16) : Listing.NO_ADDRESS;
    return new Decoded(
        address,
        size,
        text,
        flow,
        flow == Flow.NEXT ? Listing.NO_ADDRESS : named,
        flow == Flow.NEXT && !mnemonic(text).equals("adrp") ? named : Listing.NO_ADDRESS);
  }

  /** Joins a page's address with the offsets that are added to it, within straight code. */
  @Override
  public List<Decoded> linked(List<Decoded> instructions) {
    Set<Long> entered = instructions.stream().map(Decoded::target).collect(Collectors.toSet());
    var linked = new ArrayList<>(instructions);
    var pages = new HashMap<String, Integer>();
    for (int i = 0; i < linked.size(); i++) {
      Decoded instruction = linked.get(i);
      if (entered.contains(instruction.address()) || instruction.flow() != Flow.NEXT) {
        pages.clear();
      }
      Matcher offset = OFFSET.matcher(instruction.text());
      Integer page = offset.find() ? pages.get(offset.group(1)) : null;
      if (page != null) {
        String start = linked.get(page).text();
        long address =
            Long.parseUnsignedLong(start.substring(start.lastIndexOf('x') + 1), 16)
                + Long.parseLong(Objects.toString(offset.group(3), "0"), 16);
        linked.set(page, referring(linked.get(page), address));
        linked.set(i, referring(instruction, address));
      }
      // A register that only gives an access its address keeps its page.
      REGISTER
          .matcher(
              page == null ? instruction.text() : instruction.text().substring(0, offset.start(1)))
          .results()
          .forEach(register -> pages.remove("x" + register.group(1)));
      if (mnemonic(instruction.text()).equals("adrp")) {
        pages.put(instruction.text().replaceFirst("adrp (\\w+).*", "$1"), i);
      }
    }
    return linked;
  }

  private static Decoded referring(Decoded instruction, long address) {
    return new Decoded(
        instruction.address(),
        instruction.size(),
        instruction.text(),
        instruction.flow(),
        instruction.target(),
        address);
  }

  private static String mnemonic(String text) {
    int end = text.indexOf(' ');
    return end < 0 ? text : text.substring(0, end);
  }

  private static Flow flow(String mnemonic) {
    return switch (mnemonic) {
      case "b" -> Flow.JUMP;
      case "br", "braa", "brab", "braaz", "brabz" -> Flow.INDIRECT_JUMP;
      case "bl", "blr", "blraa", "blrab", "blraaz", "blrabz" -> Flow.CALL;
      case "ret", "retaa", "retab" -> Flow.RETURN;
      case "brk", "hlt", "udf" -> Flow.TRAP;
      case "cbz", "cbnz", "tbz", "tbnz" -> Flow.BRANCH;
      default -> mnemonic.startsWith("b.") || mnemonic.startsWith("bc.") ? Flow.BRANCH : Flow.NEXT;
    };
  }

  @Override
  public boolean isPadding(Decoded instruction) {
    return instruction.text().equals("nop") || mnemonic(instruction.text()).equals("udf");
  }

  @Override
  public String withName(Decoded instruction, String name) {
    String text = instruction.text();
    Matcher offset = OFFSET.matcher(text);
    return offset.find()
        ? text.substring(0, offset.start(2)) + ", :lo12:" + name + text.substring(offset.end(2))
        : LAST_ADDRESS.matcher(text).replaceFirst(Matcher.quoteReplacement(name));
  }

  @Override
  public List<String> jumpRegisters(Decoded jump) {
    return List.of(jump.text().substring(jump.text().indexOf(' ') + 1));
  }

  @Override
  public boolean writes(Decoded instruction, String register) {
    return true;
  }

  @Override
  public List<String> addressSources(Decoded instruction) {
    return List.of();
  }
}
