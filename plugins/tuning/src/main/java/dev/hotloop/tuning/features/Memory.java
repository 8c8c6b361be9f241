package dev.hotloop.tuning.features;

import dev.hotloop.core.code.ir.ModuleGraph;
import dev.hotloop.core.code.ir.Node;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The regions of the walk's address space, and the scalars that were stored at fixed addresses. */
final class Memory {
  /** The range of scattered accesses to memory of unknown size. */
  private static final double UNKNOWN_BYTES = 1 << 20;

  private final ModuleGraph module;
  private final Map<Integer, Long> variables = new HashMap<>();
  private final Map<Integer, Double> sizes = new HashMap<>();
  private final Map<Long, Value> stored = new HashMap<>();
  private final Set<Long> changing = new HashSet<>();
  private int allocations;

  Memory(ModuleGraph module) {
    this.module = module;
  }

  static Value unknownPointer(long key, int scatter) {
    return new Value(
        Pointers.guess(key), scatter != 0, Value.STILL, scatter, scatter == 0 ? 0 : UNKNOWN_BYTES);
  }

  Value variable(int index) {
    return Value.of(
        variables.computeIfAbsent(
            index,
            _ -> {
              ModuleGraph.Variable variable = module.variable(index);
              long address = allocate((double) variable.bytes()).now;
              if (variable.initial() != 0) {
                stored.put(address, Value.of(variable.initial()));
              }
              return address;
            }));
  }

  Value allocate(double bytes) {
    int region = 1 + allocations++ % (Pointers.FIRST_GUESSED - 1);
    sizes.put(region, bytes);
    return Value.of(Pointers.startOf(region));
  }

  /** The range in which an access scatters, which is no larger than its region. */
  double range(Value address) {
    double size = sizes.getOrDefault(Pointers.region(address.now), 0.0);
    return Math.min(address.span, size > 0 ? size : UNKNOWN_BYTES);
  }

  Value load(Node load, Value address, Frame frame) {
    int levels = address.varying();
    Node.Type type = load.type();
    boolean fixed = levels == 0 && !address.data && type.lanes() == 1;
    if (fixed) {
      Value known = stored.get(address.now);
      if (changing.contains(address.now)
          || (frame.depth > 0 && frame.routine.storesTo(load.operand(0)))) {
        levels = Value.allLevels(frame.depth);
      } else if (known != null) {
        return known;
      } else if (type.kind() == Node.Kind.INTEGER && type.bits() >= Integer.SIZE) {
        return Value.of(Value.SIZE);
      }
    }
    if (type.kind() == Node.Kind.POINTER) {
      // A pointer that is stored to is still most often the same one.
      return unknownPointer(address.now, fixed ? 0 : levels);
    }
    return Value.unknown(fixed ? Value.SIZE : Value.LENGTH, type.bits(), levels);
  }

  void store(Node source, Value address, Frame frame) {
    Node.Type type = source.type();
    if (type.kind() == Node.Kind.FLOAT || address.data || address.varying() != 0) {
      return;
    }
    if (frame.depth > 0) {
      Value value = frame.get(source);
      if (value.data || value.varying() != 0 || type.kind() != Node.Kind.POINTER) {
        changing.add(address.now);
        return;
      }
    }
    changing.remove(address.now);
    if (type.lanes() == 1) {
      stored.put(address.now, frame.get(source));
    }
  }

  /** Code that is not seen may write there, as scanf does. */
  void forget(Value address) {
    stored.remove(address.now);
  }
}
