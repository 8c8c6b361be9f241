package dev.hotloop.cpi.diagnose.dataflow;

import dev.hotloop.core.code.machine.MachineInstruction;
import dev.hotloop.core.code.machine.MachineInstruction.Flow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What an x86-64 instruction reads and writes, and what sort of work it does. */
public final class Operation {
  private static final Pattern PREFIXES =
      Pattern.compile(
          "(?:(?:lock|rep|repne|notrack|bnd|data16|addr32|rex64|[c-gs]s|xacquire|xrelease|\\{\\w+}) )*+");

  /** A comma inside brackets belongs to a global's name. */
  private static final Pattern COMMA = Pattern.compile(", (?![^\\[]*])");

  private static final Pattern MASK = Pattern.compile("\\{(k\\d)}");
  private static final Pattern FUSED = Pattern.compile("vfn?madd\\d\\d([123])..");
  private static final Pattern ASSOCIATIVE =
      Pattern.compile("v?[ip]?(add|sub|mul|min|max|and|x?or).*");

  private final MachineInstruction instruction;
  private final String prefixes;
  private final String mnemonic;
  private final Set<Trait> traits;
  private final List<Operand> operands = new ArrayList<>();
  private final List<String> reads = new ArrayList<>();
  private final List<String> writes = new ArrayList<>();
  private Operand.@Nullable Memory memory;
  private boolean loads;
  private boolean stores;

  public Operation(MachineInstruction instruction) {
    this.instruction = instruction;
    Matcher prefix = PREFIXES.matcher(instruction.text());
    prefixes = prefix.lookingAt() ? prefix.group() : "";
    String[] parts = instruction.text().substring(prefixes.length()).split(" ", 2);
    mnemonic = parts[0];
    traits = Trait.of(mnemonic);
    boolean named = instruction.flow() != Flow.NEXT && instruction.target() >= 0;
    if (parts.length > 1 && !named && !mnemonic.equals("nop")) {
      COMMA.splitAsStream(parts[1]).forEach(text -> operands.add(Operand.parse(text, instruction)));
    }
    explicitEffects();
    implicitEffects();
  }

  private void explicitEffects() {
    boolean widening = mnemonic.equals("imul") && operands.size() == 1;
    boolean writesFirst = instruction.flow() == Flow.NEXT && !is(Trait.ONLY_READS) && !widening;
    boolean readsFirst =
        !writesFirst
            || !(is(Trait.OVERWRITES) || (mnemonic.equals("imul") && operands.size() == 3));
    for (int i = 0; i < operands.size(); i++) {
      boolean written = (i == 0 && writesFirst) || (i == 1 && is(Trait.WRITES_SECOND));
      boolean read = i == 0 ? readsFirst : !(i == 1 && mnemonic.equals("mulx"));
      if (operands.get(i) instanceof Operand.Direct register) {
        if (read) {
          reads.add(register.family());
        }
        if (written) {
          writes.add(register.family());
        }
      } else if (operands.get(i) instanceof Operand.Memory place) {
        memory = place;
        boolean touches = !mnemonic.equals("lea") && !mnemonic.startsWith("prefetch");
        stores = written && touches;
        loads = read && touches && !(written && mnemonic.startsWith("mov"));
      }
    }
    int count = operands.size();
    if (count >= 2 && is(Trait.CLEARS) && operands.get(count - 1).equals(operands.get(count - 2))) {
      reads.clear();
    }
    Matcher mask = MASK.matcher(instruction.text());
    if (instruction.flow() == Flow.NEXT && mask.find()) {
      reads.add(mask.group(1));
      reads.addAll(instruction.text().contains("{z}") ? List.of() : writes);
    }
  }

  private void implicitEffects() {
    if (instruction.flow() == Flow.CALL) {
      writes.addAll(Registers.LOST_IN_CALLS);
    } else if (is(Trait.DOUBLE_WIDTH) && operands.size() == 1) {
      reads.addAll(divides() ? List.of("rax", "rdx") : List.of("rax"));
      writes.addAll(List.of("rax", "rdx"));
    } else if (is(Trait.EXTENDS_RAX)) {
      reads.add("rax");
      writes.add(mnemonic.endsWith("e") ? "rax" : "rdx");
    } else if (mnemonic.equals("mulx")) {
      reads.add("rdx");
    }
    if (is(Trait.READS_FLAGS)) {
      reads.add(Registers.FLAGS);
    }
    if (is(Trait.SETS_FLAGS)) {
      writes.add(Registers.FLAGS);
    }
  }

  private boolean is(Trait trait) {
    return traits.contains(trait);
  }

  public MachineInstruction instruction() {
    return instruction;
  }

  public String mnemonic() {
    return mnemonic;
  }

  List<Operand> operands() {
    return operands;
  }

  /** The registers whose values it works on; those that only form an address are not among them. */
  List<String> reads() {
    return reads;
  }

  List<String> writes() {
    return writes;
  }

  Operand.@Nullable Memory memory() {
    return memory;
  }

  public boolean loads() {
    return loads;
  }

  public boolean stores() {
    return stores;
  }

  /** Whether it only moves a value, with at most a change of width. */
  public boolean copies() {
    return is(Trait.COPIES);
  }

  public boolean divides() {
    return is(Trait.DIVIDES);
  }

  public boolean takesRoot() {
    return is(Trait.TAKES_ROOT);
  }

  public boolean floatingPoint() {
    return is(Trait.FLOATING);
  }

  /** Whether it handles several elements at once. Scalar code uses packed copies and masks too. */
  public boolean packed() {
    return is(Trait.PACKED)
        || (memory != null && memory.bytes() >= 16 && copies())
        || operands.stream().anyMatch(it -> it instanceof Operand.Direct r && r.bytes() > 16);
  }

  /** Whether it is slow even where its data is in the cache, by more than llvm-mca may know. */
  public boolean microcoded() {
    return prefixes.contains("lock")
        || prefixes.contains("rep")
        || (mnemonic.equals("xchg") && memory != null)
        || is(Trait.MICROCODED);
  }

  public boolean gathers() {
    return mnemonic.contains("gather") || mnemonic.contains("scatter");
  }

  /** The constant that it adds to a register, or 0 if it does anything else. */
  public long increment() {
    if (operands.isEmpty() || !(operands.getFirst() instanceof Operand.Direct target)) {
      return 0;
    }
    long amount = operands.getLast() instanceof Operand.Immediate(long value) ? value : 0;
    return switch (mnemonic) {
      case "inc" -> 1;
      case "dec" -> -1;
      case "add" -> amount;
      case "sub" -> -amount;
      case "lea" ->
          memory != null && memory.scales().equals(Map.of(target.family(), 1L))
              ? memory.offset()
              : 0;
      default -> 0;
    };
  }

  /**
   * How it folds something into the value from a register, as in "add" or "max"; empty unless the
   * order of such steps is free. An empty register stands for the operand in memory.
   */
  String accumulation(String register) {
    Matcher fused = FUSED.matcher(mnemonic);
    if (fused.matches()) {
      // The last digit of the form names the operand that is added.
      Operand added = operands.get(Integer.parseInt(fused.group(1)) - 1);
      return (added instanceof Operand.Direct it ? it.family() : "").equals(register) ? "add" : "";
    }
    Matcher plain = ASSOCIATIVE.matcher(mnemonic);
    return plain.matches() ? plain.group(1).replace("sub", "add") : "";
  }

  /** The width of its first operand in bytes, or 0. */
  public int width() {
    return operands.isEmpty()
        ? 0
        : switch (operands.getFirst()) {
          case Operand.Direct register -> register.bytes();
          case Operand.Memory place -> place.bytes();
          default -> 0;
        };
  }
}
