package dev.hotloop.model.source;

import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.algebra.Range;
import dev.hotloop.model.language.Resource;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a function does, with its calls written out and its values as formulas. */
sealed interface Work {
  /** Arithmetic, at a rough cost that the compiled code later corrects. */
  record Operations(double cycles, int flops) implements Work {}

  /**
   * A load or a store.
   *
   * @param address in bytes, from a symbol that stands for the array; null if it depends on data
   * @param arrayBytes the size of an array that is indexed by data
   * @param around the loops and the team that it runs in, outermost first
   */
  record Access(
      @Nullable Expr address, long bytes, boolean writes, Expr arrayBytes, List<Level> around)
      implements Work {}

  record Block(List<Work> parts) implements Work {}

  record Loop(Level level, Work body) implements Work {}

  record Branch(Expr chance, Work then, Work otherwise) implements Work {}

  /** A parallel region. Its level's index is the thread's number. */
  record Team(Level level, Work body) implements Work {}

  /** Work that a team shares out, and whether its threads then wait for each other. */
  record Shared(Sharing sharing, Expr chunk, boolean waits, Work body) implements Work {}

  /** The body runs under a lock, which all of this name share. */
  record Locked(Resource lock, boolean atomic, Work body) implements Work {}

  /** An atomic update of one of many places, for which threads seldom queue. */
  record SpreadAtomic() implements Work {}

  enum Sharing {
    /** A loop, in one block for each thread. */
    BLOCKS,
    /** A loop, in chunks that are dealt round. */
    CYCLIC,
    DYNAMIC,
    /** A loop whose iterations are taken to divide evenly. */
    EVEN,
    /** A block of sections. */
    SECTIONS,
    /** All by one thread. */
    SINGLE
  }

  /**
   * A loop or a team. Its variable is {@code first} in the first iteration, and then moves by
   * {@code step} towards {@code limit}. With a step of 1, it is the range's index.
   *
   * @param lines those of its head, and of its directive
   */
  record Level(
      Kind kind,
      SourceUnit unit,
      Place place,
      List<Integer> lines,
      Range range,
      Expr first,
      Expr limit,
      Expr step) {
    enum Kind {
      LOOP,
      SHARED_LOOP,
      TEAM
    }

    Atom.Symbol index() {
      return range.index();
    }
  }

  default List<Work> children() {
    return switch (this) {
      case Block block -> block.parts();
      case Loop loop -> List.of(loop.body());
      case Branch branch -> List.of(branch.then(), branch.otherwise());
      case Team team -> List.of(team.body());
      case Shared shared -> List.of(shared.body());
      case Locked locked -> List.of(locked.body());
      default -> List.of();
    };
  }

  default Stream<Work> all() {
    return Stream.concat(Stream.of(this), children().stream().flatMap(Work::all));
  }
}
