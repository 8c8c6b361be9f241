package dev.hotloop.tiling.model;

import dev.hotloop.core.code.nest.Affine;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.core.code.nest.Variable;
import dev.hotloop.core.machine.Machine;
import dev.hotloop.tiling.plan.Directions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.hipparchus.util.ArithmeticUtils;

/**
 * The cache lines that some statements touch while the outer dimensions of their order stand: the
 * reuse distance of the loop just outside.
 */
final class Footprint {
  /** Offsets further apart than this are taken for separate regions that one loop does not join. */
  private static final int WIDEST_STENCIL = 64;

  /**
   * The accesses to one part of an array.
   *
   * @param rows the separate runs of addresses, each {@code runBytes} long and {@code pitch} apart
   * @param entries how often it is touched
   */
  record Patch(double runBytes, double rows, double pitch, int elementBytes, double entries) {
    /** A run that starts anywhere in a line reaches into one more, on average. */
    double lines(int line) {
      return rows * (Math.max(0, runBytes - elementBytes) / line + 1);
    }

    /** Rows whose pitch is a multiple of a large power of two crowd into a few sets. */
    double pressure(Machine.Cache cache) {
      long span = (long) cache.sets() * cache.lineBytes();
      double perRow = lines(cache.lineBytes()) / rows;
      double starts =
          (double) span / Math.max(cache.lineBytes(), ArithmeticUtils.gcd((long) pitch, span));
      double used = Math.min(cache.sets(), starts * perRow);
      return rows > starts ? rows * perRow * cache.sets() / used : rows * perRow;
    }
  }

  private record Key(int array, List<Double> moves) {}

  private record Member(Walk walk, int access) {
    Nest.Access get() {
      return walk.statement().accesses().get(access);
    }
  }

  private final List<Patch> patches = new ArrayList<>();

  Footprint(Geometry geometry, List<Walk> walks, int depth, int line) {
    var groups = new LinkedHashMap<Key, List<Member>>();
    for (Walk walk : walks) {
      List<Nest.Access> accesses = walk.statement().accesses();
      for (int at = 0; at < accesses.size(); at++) {
        if (!accesses.get(at).subscripts().isEmpty()) {
          groups
              .computeIfAbsent(key(walk, accesses.get(at), depth), _ -> new ArrayList<>())
              .add(new Member(walk, at));
        }
      }
    }
    groups.forEach(
        (key, members) -> patches.add(patch(geometry, key.array(), members, depth, line)));
  }

  List<Patch> patches() {
    return patches;
  }

  double lines(int line) {
    return patches.stream().mapToDouble(patch -> patch.lines(line)).sum();
  }

  /** Its lines, counted for more where they cannot use all the sets. */
  double pressure(Machine.Cache cache) {
    double sum = 0;
    for (Patch patch : patches) {
      sum += patch.pressure(cache);
    }
    return sum;
  }

  /** Accesses that the outer loops move alike stay together. */
  private static Key key(Walk walk, Nest.Access access, int depth) {
    var moves = new ArrayList<Double>();
    for (int outer = 0; outer < depth; outer++) {
      double[] direction = walk.direction(outer);
      for (Affine subscript : access.subscripts()) {
        moves.add(direction == null ? 0 : Directions.step(subscript, direction));
      }
    }
    return new Key(access.array(), moves);
  }

  private static Patch patch(
      Geometry geometry, int array, List<Member> members, int depth, int line) {
    double[] strides = geometry.strides(array);
    int bytes = geometry.nest().arrays().get(array).bytes();
    // A star touches far less than the box around it, unless the loops inside sweep the box.
    Patch largest = null;
    double apart = 0;
    double entries = 0;
    var seen = new HashSet<List<Affine>>();
    double[] spreads = spreads(members, strides.length);
    double[] lastOnly = spreads.clone();
    Arrays.fill(lastOnly, 0, strides.length - 1, 0);
    for (Member member : members) {
      entries = Math.max(entries, member.walk().entries(depth));
      Patch boxed = shape(member, strides, spreads, bytes, depth, line);
      largest = largest == null || boxed.lines(line) > largest.lines(line) ? boxed : largest;
      if (members.size() > 1
          && seen.add(member.get().subscripts().subList(0, strides.length - 1))) {
        apart += shape(member, strides, lastOnly, bytes, depth, line).lines(line);
      }
    }
    Patch box = Objects.requireNonNull(largest);
    double share = apart > 0 ? Math.min(1, apart / box.lines(line)) : 1;
    return box.rows() * share >= 1
        ? new Patch(box.runBytes(), box.rows() * share, box.pitch(), bytes, entries)
        : new Patch(box.runBytes() * share, box.rows(), box.pitch(), bytes, entries);
  }

  private static double[] spreads(List<Member> members, int rank) {
    var spreads = new double[rank];
    for (int at = 0; at < rank; at++) {
      long low = Long.MAX_VALUE;
      long high = Long.MIN_VALUE;
      for (Member member : members) {
        low = Math.min(low, member.get().subscripts().get(at).constant());
        high = Math.max(high, member.get().subscripts().get(at).constant());
      }
      spreads[at] = high - low > WIDEST_STENCIL ? 0 : (double) (high - low);
    }
    return spreads;
  }

  private record Reach(double stride, double count) {}

  /** From the shortest stride up, each either lengthens what is there or repeats it. */
  private static Patch shape(
      Member member, double[] strides, double[] spreads, int bytes, int depth, int line) {
    double[] spans = member.walk().spans(depth);
    var reaches = new ArrayList<Reach>();
    for (int at = 0; at < strides.length; at++) {
      Affine subscript = member.get().subscripts().get(at);
      reaches.add(new Reach(strides[at], spreads[at] + 1));
      for (Map.Entry<Variable, Long> term : subscript.terms().entrySet()) {
        if (term.getKey().counts()) {
          reaches.add(
              new Reach(strides[at] * Math.abs(term.getValue()), spans[term.getKey().index()]));
        }
      }
    }
    reaches.removeIf(reach -> reach.count() <= 1);
    reaches.sort(Comparator.comparingDouble(Reach::stride));
    boolean copied = member.walk().readsCopy(member.access(), depth);
    double run = bytes;
    double repeats = 1;
    double count = 1;
    double step = 0;
    double pitch = line;
    for (Reach reach : reaches) {
      if (copied) {
        run *= reach.count();
      } else if (step == 0 && reach.stride() <= run + line) {
        run += reach.stride() * (reach.count() - 1);
      } else if (step > 0 && reach.stride() <= step * count) {
        count += reach.stride() / step * (reach.count() - 1);
      } else {
        pitch = step == 0 ? reach.stride() : pitch;
        repeats *= count;
        step = reach.stride();
        count = reach.count();
      }
    }
    return new Patch(run, repeats * count, pitch, bytes, 0);
  }
}
