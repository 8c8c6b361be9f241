package dev.hotloop.divergence.code;

import dev.hotloop.core.code.Listing;
import dev.hotloop.core.code.Origin;
import dev.hotloop.core.code.SourceLocation;
import dev.hotloop.core.code.ir.IrFunction;
import dev.hotloop.core.code.ir.IrReader;
import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.core.code.ssa.SsaFunction;
import dev.hotloop.core.code.ssa.SsaModule;
import dev.hotloop.core.code.ssa.Value;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The device code of one source file. */
public final class Unit {
  public enum Dialect {
    CUDA,
    OPENCL
  }

  private final Path source;
  private final Path irFile;
  private final IrReader.Exact read;
  private final Dialect dialect;
  private final String ownHeaders;
  private final Map<Integer, Body> bodies = new LinkedHashMap<>();
  private final Map<Integer, Builtin> builtins = new HashMap<>();

  /**
   * Joins what was read of a module.
   *
   * @param ownHeaders a pattern for the paths of headers that are not the user's
   */
  public Unit(Path source, Path irFile, IrReader.Exact read, Dialect dialect, String ownHeaders) {
    this.source = source;
    this.irFile = irFile;
    this.read = read;
    this.dialect = dialect;
    this.ownHeaders = ownHeaders;
    Iterator<IrFunction> outlines = read.outline().functions().iterator();
    for (int index = 0; index < code().functions().size(); index++) {
      SsaFunction function = code().functions().get(index);
      if (function.hasBody()) {
        bodies.put(index, new Body(index, name(function.symbol()), function, outlines.next()));
      } else {
        builtins.put(index, Builtins.ofFunction(function));
      }
    }
  }

  /** The same source's code after a change. */
  public Unit rewritten(Path newFile, IrReader.Exact newRead) {
    return new Unit(source, newFile, newRead, dialect, ownHeaders);
  }

  public Path source() {
    return source;
  }

  public Path irFile() {
    return irFile;
  }

  public Dialect dialect() {
    return dialect;
  }

  public SsaModule code() {
    return read.code();
  }

  public Listing listing() {
    return read.outline().listing();
  }

  public boolean isAmd() {
    return code().triple().startsWith("amdgcn");
  }

  /** AMD's GPUs have 64 lanes, unless the code was compiled for 32. */
  public int warpWidth() {
    return isAmd() && attributes().noneMatch(line -> line.contains("+wavefrontsize32")) ? 64 : 32;
  }

  /** The lines of IR that list the functions' attributes. */
  public Stream<String> attributes() {
    return listing().lines().stream()
        .map(line -> line.text())
        .filter(line -> line.startsWith("attributes #"));
  }

  public String name(String symbol) {
    // An intrinsic's dots do not start a suffix of the compiler's.
    return symbol.startsWith("llvm.") ? symbol : read.names().getOrDefault(symbol, symbol);
  }

  /** A variable's name without the function that it is declared in. */
  public String variableName(int index) {
    return name(code().variables().get(index).symbol()).replaceFirst(".*(::|\\.(?=\\D))", "");
  }

  public Collection<Body> bodies() {
    return bodies.values();
  }

  public List<Body> kernels() {
    return bodies.values().stream().filter(body -> body.code().kernel()).toList();
  }

  public Optional<Body> body(int function) {
    return Optional.ofNullable(bodies.get(function));
  }

  /** The function with a body that an instruction calls by name. */
  public Optional<Body> callee(Instruction instruction) {
    return instruction.op() == Op.CALL
            && instruction.operands().getLast() instanceof Value.Callee callee
        ? body(callee.function())
        : Optional.empty();
  }

  /** Empty unless the instruction calls a function without a body, or is inline assembly. */
  public Optional<Builtin> builtin(Instruction instruction) {
    if (instruction.op() != Op.CALL) {
      return Optional.empty();
    }
    return switch (instruction.operands().getLast()) {
      case Value.Callee callee -> Optional.ofNullable(builtins.get(callee.function()));
      case Value.Opaque assembly -> Optional.of(Builtins.ofAssembly(assembly.text()));
      default -> Optional.empty();
    };
  }

  public boolean is(Instruction instruction, Builtin.Kind kind) {
    return builtin(instruction).filter(builtin -> builtin.kind() == kind).isPresent();
  }

  public boolean isIndirectCall(Instruction instruction) {
    return instruction.op() == Op.CALL
        && callee(instruction).isEmpty()
        && builtin(instruction).isEmpty();
  }

  /** The place in the user's own text, if the instruction names one. */
  public Optional<SourceLocation> ownLocation(Body body, Instruction instruction) {
    return body.origin(instruction).frames().stream()
        .map(Origin.Frame::location)
        .filter(location -> !location.file().matches(ownHeaders))
        .findFirst()
        .filter(location -> location.line() > 0);
  }

  /**
   * A place to show. Code that the optimiser merged has none of its own, and takes that of an
   * operand or a neighbour.
   */
  public SourceLocation location(Body body, Instruction instruction) {
    Optional<SourceLocation> own = ownLocation(body, instruction);
    if (own.isPresent()) {
      return own.get();
    }
    Stream<Instruction> near =
        Stream.of(
                instruction.operands().stream()
                    .flatMap(operand -> body.code().maker(operand).stream()),
                body.code().block(instruction.block()).reversed().stream(),
                body.code().successors(instruction.block()).stream()
                    .flatMap(next -> body.code().block(next).stream()),
                body.code().instructions().stream())
            .flatMap(some -> some);

    return near.flatMap(each -> ownLocation(body, each).stream())
        .findFirst()
        .orElseGet(() -> new SourceLocation(source.toString(), 0, 0));
  }
}
