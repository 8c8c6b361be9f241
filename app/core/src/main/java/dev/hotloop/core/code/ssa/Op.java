package dev.hotloop.core.code.ssa;

import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The instructions of IR, with their numbers in LLVM's C API. */
public enum Op {
  RET(1),
  BR(2),
  SWITCH(3),
  UNREACHABLE(7),
  ADD(8),
  FADD(9),
  SUB(10),
  FSUB(11),
  MUL(12),
  FMUL(13),
  UDIV(14),
  SDIV(15),
  FDIV(16),
  UREM(17),
  SREM(18),
  FREM(19),
  SHL(20),
  LSHR(21),
  ASHR(22),
  AND(23),
  OR(24),
  XOR(25),
  ALLOCA(26),
  LOAD(27),
  STORE(28),
  GETELEMENTPTR(29),
  TRUNC(30),
  ZEXT(31),
  SEXT(32),
  FPTOUI(33),
  FPTOSI(34),
  UITOFP(35),
  SITOFP(36),
  FPTRUNC(37),
  FPEXT(38),
  PTRTOINT(39),
  INTTOPTR(40),
  BITCAST(41),
  ICMP(42),
  FCMP(43),
  PHI(44),
  CALL(45),
  SELECT(46),
  EXTRACTELEMENT(50),
  INSERTELEMENT(51),
  SHUFFLEVECTOR(52),
  EXTRACTVALUE(53),
  INSERTVALUE(54),
  FENCE(55),
  CMPXCHG(56),
  ATOMICRMW(57),
  ADDRSPACECAST(60),
  FNEG(66),
  FREEZE(68),
  /** Exception handling, computed jumps and variable arguments. */
  OTHER(0);

  private static final Map<Integer, Op> BY_NUMBER =
      Stream.of(values()).collect(Collectors.toMap(op -> op.number, op -> op));

  private final int number;

  Op(int number) {
    this.number = number;
  }

  static Op of(int number) {
    return BY_NUMBER.getOrDefault(number, OTHER);
  }

  /** As IR spells it. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
