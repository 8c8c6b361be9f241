package dev.hotloop.divergence.run;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.ssa.SsaModule;
import dev.hotloop.core.code.ssa.Value;
import dev.hotloop.core.project.KernelLaunch;
import dev.hotloop.divergence.analysis.Spaces;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Unit;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A launch's memory as it is at the start, with the address of each variable and argument. */
public final class Layout {
  private static final long MOST_BYTES = 1L << 29;
  private static final int PACKET_BYTES = 256;

  /**
   * The contents of a buffer, or of a variable on the device.
   *
   * @param symbol the variable's; empty for a buffer
   */
  public record Content(String name, String symbol, ByteBuffer bytes) {
    public byte[] toArray() {
      byte[] copy = new byte[bytes.capacity()];
      bytes.get(0, copy);
      return copy;
    }
  }

  private record Shared(String name, int size) {}

  final List<Region> far = new ArrayList<>();
  private final List<Shared> shared = new ArrayList<>();
  private final List<Long> variables = new ArrayList<>();
  private final List<Content> contents = new ArrayList<>();
  private final List<Long> arguments = new ArrayList<>();
  private final Map<String, Long> packets = new HashMap<>();
  private final Unit unit;
  private final Body kernel;
  private final KernelLaunch launch;
  private final List<Signature.Field> fields;
  private long total;

  public Layout(Unit unit, Body kernel, KernelLaunch launch, Grid grid) {
    this.unit = unit;
    this.kernel = kernel;
    this.launch = launch;
    fields = Signature.checked(kernel, launch);
    for (int i = 0; i < fields.size(); i++) {
      arguments.add(argument(fields.get(i), launch.args().get(i), i));
    }
    placeVariables();
    launch.symbols().forEach(this::setSymbol);
    if (unit.isAmd()) {
      placePackets(grid);
    }
  }

  private long argument(Signature.Field field, KernelLaunch.Argument argument, int position) {
    if (argument instanceof KernelLaunch.Scalar scalar) {
      return Contents.bits(scalar, field.type().bits());
    }
    if (field.isShared()) {
      return addShared("`" + field.name() + "`", Contents.bytes(argument));
    }
    if (field.type().bits() < Long.SIZE) {
      throw HotloopException.badInput(
          "The simulator runs only code with 64-bit global pointers.",
          "Compile it for nvptx64 or amdgcn.");
    }
    Region region =
        addFar(
            "`" + field.name() + "`",
            Contents.bytes(argument),
            Math.max(Spaces.GLOBAL, Spaces.ofAddressSpace(field.type().space())));
    Contents.fill(region, argument, position);
    contents.add(new Content(field.name(), "", ByteBuffer.wrap(region.data)));
    return Memory.farAddress(far.size() - 1);
  }

  private Region addFar(String name, long size, int space) {
    long most = Math.min(MOST_BYTES, Runtime.getRuntime().maxMemory() / 4);
    if (size > most - total) {
      throw HotloopException.badInput(
          "With "
              + name
              + ", the launch of "
              + launch.kernel()
              + " needs more than the simulator's "
              + (most >> 20)
              + " MiB.",
          "Use a smaller problem: the share of branches that diverge rarely depends on its size.");
    }
    total += size;
    far.add(new Region(name, (int) size, space, 1));
    return far.getLast();
  }

  private long addShared(String name, long size) {
    if (size > Memory.MOST_NEAR_BYTES) {
      throw HotloopException.badInput(
          name + " takes " + size + " bytes of shared memory.",
          "The simulator has 512 KiB for each array.");
    }
    shared.add(new Shared(name, (int) size));
    return Memory.nearAddress(shared.size() - 1);
  }

  private void placeVariables() {
    long dynamic =
        addShared("dynamic shared memory (`shared` in the launch)", launch.sharedBytes());
    var initialised = new LinkedHashMap<Region, Value>();
    for (SsaModule.Variable variable : unit.code().variables()) {
      String name = unit.variableName(variables.size());
      int space = Math.max(Spaces.GLOBAL, Spaces.ofAddressSpace(variable.space()));
      if (space == Spaces.SHARED) {
        variables.add(
            variable.initial() == null
                ? dynamic
                : addShared("`" + name + "`", variable.type().bytes()));
        continue;
      }
      Region region = addFar("`" + name + "`", variable.type().bytes(), space);
      variables.add(Memory.farAddress(far.size() - 1));
      if (variable.initial() != null && !variable.symbol().startsWith("llvm.")) {
        initialised.put(region, variable.initial());
      }
      if (variable.exported()) {
        contents.add(new Content(name, variable.symbol(), ByteBuffer.wrap(region.data)));
      }
    }
    initialised.forEach((region, value) -> initialise(region, 0, value));
  }

  private void initialise(Region region, long at, Value value) {
    switch (value) {
      case Value.Zeros _ -> {}
      case Value.Composite composite -> {
        for (int i = 0; i < composite.parts().size(); i++) {
          initialise(region, at + value.type().offset(i), composite.parts().get(i));
        }
      }
      case Value.Opaque _ ->
          throw HotloopException.badInput(
              "The simulator cannot work out the first value of " + region.name + ".",
              "Use plain numbers and addresses in it.");
      default -> region.write((int) at, Math.ceilDiv(value.type().bits(), Byte.SIZE), bits(value));
    }
  }

  private void setSymbol(String name, KernelLaunch.Argument value) {
    List<Content> candidates =
        contents.stream().filter(content -> !content.symbol().isEmpty()).toList();
    List<String> names = candidates.stream().map(Content::name).toList();
    if (!names.contains(name)) {
      throw HotloopException.badInput(
          "The launch of "
              + launch.kernel()
              + " sets `"
              + name
              + "`, which is not a variable on the device.",
          names.isEmpty() ? "Its file has none." : "There are: " + String.join(", ", names) + ".");
    }
    ByteBuffer bytes = candidates.get(names.indexOf(name)).bytes();
    if (Contents.bytes(value) > bytes.capacity()) {
      throw HotloopException.badInput(
          "The launch of "
              + launch.kernel()
              + " puts "
              + Contents.bytes(value)
              + " bytes in `"
              + name
              + "`, which has "
              + bytes.capacity()
              + ".",
          "Lower count.");
    }
    var given = new Region(name, (int) Contents.bytes(value), Spaces.GLOBAL, 1);
    Contents.fill(given, value, name.hashCode());
    bytes.put(0, given.data);
  }

  /** The dispatch packet of HSA, and the hidden arguments of code object version 5. */
  private void placePackets(Grid grid) {
    Region dispatch = addFar("the dispatch packet", PACKET_BYTES, Spaces.CONSTANT);
    packets.put("dispatch.ptr", Memory.farAddress(far.size() - 1));
    Region hidden = addFar("the hidden arguments", PACKET_BYTES, Spaces.CONSTANT);
    packets.put("implicitarg.ptr", Memory.farAddress(far.size() - 1));
    dispatch.write(2, Short.BYTES, grid.dimensions());
    hidden.write(64, Short.BYTES, grid.dimensions());
    for (int dimension = 0; dimension < 3; dimension++) {
      int size = grid.threads().shape().get(dimension);
      dispatch.write(4 + dimension * Short.BYTES, Short.BYTES, size);
      dispatch.write(12 + dimension * Integer.BYTES, Integer.BYTES, grid.size(dimension));
      hidden.write(dimension * Integer.BYTES, Integer.BYTES, grid.blocks().get(dimension));
      hidden.write(12 + dimension * Short.BYTES, Short.BYTES, size);
    }
  }

  long packet(String name) {
    return packets.getOrDefault(name, 0L);
  }

  /** Of a scalar constant. */
  long bits(Value value) {
    return switch (value) {
      case Value.Scalar scalar -> scalar.bits();
      case Value.Address address -> variables.get(address.variable()) + address.offset();
      case Value.Callee callee -> Memory.functionAddress(callee.function());
      default ->
          throw Fault.unknown(
              value instanceof Value.Opaque opaque
                  ? "the constant `" + opaque.text() + "`"
                  : "a constant");
    };
  }

  /** Zeroed, for one block. */
  List<Region> newSharedMemory() {
    return shared.stream()
        .map(each -> new Region(each.name(), each.size(), Spaces.SHARED, 1))
        .toList();
  }

  public List<Signature.Field> fields() {
    return fields;
  }

  /** The bits of a field's argument; for a buffer, its address in the simulator. */
  long argument(int field) {
    return arguments.get(field);
  }

  /** A parameter as a driver takes it. Its pointers are the simulator's, and must be replaced. */
  public byte[] parameterBytes(int parameter) {
    var bytes =
        new Region(
            "",
            (int) Signature.type(kernel.code().parameters().get(parameter)).bytes(),
            Spaces.GLOBAL,
            1);
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).parameter() == parameter) {
        bytes.write(
            (int) fields.get(i).offset(),
            Math.ceilDiv(fields.get(i).type().bits(), Byte.SIZE),
            arguments.get(i));
      }
    }
    return bytes.data;
  }

  /** The buffers in the order of the arguments, then the variables. A run changes them. */
  public List<Content> contents() {
    return contents;
  }

  /** The name of the first buffer or variable that two runs of a launch leave with other bytes. */
  public static Optional<String> firstDifference(List<Content> first, List<Content> second) {
    // The optimiser drops the declaration of a variable that nothing uses.
    return first.stream()
        .filter(one ->
            second.stream()
                .anyMatch(other ->
                    other.symbol().equals(one.symbol())
                        && other.name().equals(one.name())
                        && !other.bytes().equals(one.bytes())))
        .map(Content::name)
        .findFirst();
  }
}
