package dev.hotloop.divergence.run;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.divergence.code.Bits;
import dev.hotloop.divergence.code.Builtin;
import dev.hotloop.divergence.code.Lane;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The steps that ask where a thread is, or that threads take together. */
final class WarpSteps {
  private static final int NARROW = Builtin.NARROW_WIDTH;

  private final Registers registers;
  private final Layout layout;
  private final Grid grid;
  private final int[][] indexes = new int[3][];

  WarpSteps(Registers registers, Layout layout, Grid grid) {
    this.registers = registers;
    this.layout = layout;
    this.grid = grid;
    Arrays.setAll(
        indexes,
        dimension ->
            IntStream.range(0, grid.threads().count())
                .map(thread -> (int) grid.threads().index(thread, dimension))
                .toArray());
  }

  Step of(Builtin builtin, Instruction call) {
    List<Register> out = registers.of(call);
    if (builtin.kind() == Builtin.Kind.BARRIER) {
      return barrier(builtin, call, out);
    }
    if (out.size() != 1) {
      throw Fault.unknown("this form of `" + builtin.name() + "`");
    }
    List<Register> in = call.arguments().stream().map(registers::scalar).toList();
    Step.Result result =
        switch (builtin.kind()) {
          case LANE ->
              in.isEmpty()
                  ? (_, lane) -> builtin.forLane(lane, 0, 0)
                  : (warp, lane) ->
                      builtin.forLane(lane, warp.get(in.get(0), lane), warp.get(in.get(1), lane));
          case WARP_SIZE -> (_, _) -> builtin.narrow() ? NARROW : grid.threads().width();
          case WARP_INDEX -> (warp, lane) -> warp.thread(lane) / NARROW;
          case DIMENSIONS -> (_, _) -> grid.dimensions();
          case GLOBAL_OFFSET -> (_, _) -> 0;
          case PACKET -> (_, _) -> layout.packet(builtin.name());
          case SHUFFLE -> shuffle(builtin.name(), in);
          case VOTE -> vote(builtin, in, call.type().bits());
          default ->
              builtin.dimension() == Builtin.BY_OPERAND
                  ? (warp, lane) -> index(builtin.kind(), warp.get(in.getFirst(), lane), warp, lane)
                  : (warp, lane) -> index(builtin.kind(), builtin.dimension(), warp, lane);
        };
    Step step = Step.each(out.getFirst(), result);
    boolean together =
        builtin.kind() == Builtin.Kind.SHUFFLE || builtin.kind() == Builtin.Kind.VOTE;
    if (!together || !builtin.narrow() || in.isEmpty()) {
      return step;
    }
    Register members = in.get(builtin.maskOperand());
    return warp -> {
      meet(warp, members);
      step.run(warp);
    };
  }

  private long index(Builtin.Kind kind, long asked, Warp warp, int lane) {
    boolean size =
        kind == Builtin.Kind.BLOCK_SIZE
            || kind == Builtin.Kind.GRID_SIZE
            || kind == Builtin.Kind.GLOBAL_SIZE;
    if (asked < 0 || asked >= indexes.length) {
      return size ? 1 : 0;
    }
    int dimension = (int) asked;
    return switch (kind) {
      case THREAD_INDEX -> indexes[dimension][warp.thread(lane)];
      case BLOCK_INDEX -> grid.blockIndex(warp.block, dimension);
      case BLOCK_SIZE -> grid.threads().shape().get(dimension);
      case GRID_SIZE -> grid.blocks().get(dimension);
      case GLOBAL_SIZE -> grid.size(dimension);
      default ->
          grid.blockIndex(warp.block, dimension) * grid.threads().shape().get(dimension)
              + indexes[dimension][warp.thread(lane)];
    };
  }

  /** What an idle lane holds is undefined, and reads as 0. */
  private static long from(Warp warp, Register value, long source) {
    int lane = (int) source & (warp.lanes.length - 1);
    return (warp.mask >>> lane & 1) != 0 ? warp.get(value, lane) : 0;
  }

  private static Step.Result shuffle(String name, List<Register> in) {
    return switch (name) {
      case "readfirstlane" -> (warp, _) -> from(warp, in.get(0), warp.lanes[0]);
      case "readlane" -> (warp, lane) -> from(warp, in.get(0), warp.get(in.get(1), lane));
      case "ds.bpermute" ->
          (warp, lane) -> from(warp, in.get(1), warp.get(in.get(0), lane) / Integer.BYTES);
      case "match.any.sync" ->
          (warp, lane) -> {
            long equal = 0;
            for (int i = 0; i < warp.count; i++) {
              equal |=
                  warp.get(in.get(1), warp.lanes[i]) == warp.get(in.get(1), lane)
                      ? 1L << warp.lanes[i]
                      : 0;
            }
            return ownHalf(equal, lane) & warp.get(in.get(0), lane);
          };
      default -> {
        String mode = name.substring(name.lastIndexOf('.') + 1);
        yield (warp, lane) ->
            from(
                warp,
                in.get(1),
                (lane & NARROW)
                    + source(
                        mode,
                        lane % NARROW,
                        (int) warp.get(in.get(2), lane),
                        (int) warp.get(in.get(3), lane)));
      }
    };
  }

  /** As PTX defines shfl: the control holds the last lane of a segment, and the segment's mask. */
  private static int source(String mode, int lane, int operand, int control) {
    int distance = operand & (NARROW - 1);
    int segment = (control >> Byte.SIZE) & (NARROW - 1);
    int edge = (lane & segment) | (control & (NARROW - 1) & ~segment);
    int source =
        switch (mode) {
          case "up" -> lane - distance;
          case "down" -> lane + distance;
          case "bfly" -> lane ^ distance;
          default -> (lane & segment) | (distance & ~segment);
        };
    return (mode.equals("up") ? source >= edge : source <= edge) ? source : lane;
  }

  private static long ownHalf(long lanes, int lane) {
    return (lanes >>> (lane & NARROW)) & Bits.mask(NARROW);
  }

  private static Step.Result vote(Builtin builtin, List<Register> in, int bits) {
    if (!builtin.narrow()) {
      return (warp, _) -> warp.where(in.getFirst()) & Bits.mask(bits);
    }
    if (in.isEmpty()) {
      return (warp, lane) -> ownHalf(warp.mask, lane);
    }
    if (builtin.name().startsWith("redux.")) {
      return reduction(builtin.name().substring("redux.sync.".length()), in.get(0), in.get(1));
    }
    return (warp, lane) -> {
      long voters = ownHalf(warp.mask, lane) & warp.get(in.get(0), lane);
      long yes = ownHalf(warp.where(in.get(1)), lane) & voters;
      return switch (builtin.name()) {
        case "vote.all.sync" -> yes == voters ? 1 : 0;
        case "vote.any.sync" -> yes != 0 ? 1 : 0;
        case "vote.uni.sync" -> yes == voters || yes == 0 ? 1 : 0;
        default -> yes;
      };
    };
  }

  private static Step.Result reduction(String operation, Register value, Register members) {
    Lane combine =
        VectorSteps.combining(
            operation.matches("min|max") ? "s" + operation : operation, Integer.SIZE);
    return (warp, lane) -> {
      long total = warp.get(value, lane);
      long others = named(warp, members, lane) & warp.mask & ~(1L << lane);
      for (; others != 0; others &= others - 1) {
        total = combine.apply(total, warp.get(value, Long.numberOfTrailingZeros(others)), 0);
      }
      return total & Bits.mask(Integer.SIZE);
    };
  }

  private static long named(Warp warp, Register members, int lane) {
    return warp.get(members, lane) << (lane & NARROW);
  }

  /**
   * Whether a lane that a mask names has left for good or comes by another way shows only when it
   * gets to a shuffle or a vote of its own.
   */
  private static void meet(Warp warp, Register members) {
    if ((warp.missed & warp.mask) != 0) {
      throw new Fault(
          Long.numberOfTrailingZeros(warp.missed & warp.mask),
          "is at a shuffle or vote, while the mask of one on another path names it too",
          "A GPU lets the two wait for each other, which the simulator cannot. Move them to where the paths have met, or name only the lanes that take each path.");
    }
    for (int i = 0; i < warp.count; i++) {
      warp.missed |= named(warp, members, warp.lanes[i]) & ~warp.mask;
    }
  }

  private Step barrier(Builtin builtin, Instruction call, List<Register> out) {
    Register predicate =
        out.isEmpty() ? registers.constant(0) : registers.scalar(call.arguments().getLast());
    return warp -> {
      warp.state = Warp.State.AT_BARRIER;
      warp.missed = 0;
      warp.agreeing = Long.bitCount(warp.where(predicate));
      warp.onRelease =
          (agreeing, all) -> {
            boolean holds = builtin.name().equals("and") ? agreeing.equals(all) : agreeing > 0;
            long answer = builtin.name().equals("popc") ? agreeing : holds ? 1 : 0;
            out.forEach(result -> Step.each(result, (_, _) -> answer).run(warp));
          };
    };
  }
}
