package dev.hotloop.core.code.nest;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One affine loop nest, or several in a row that share data. All its text is the file's bytes, read
 * as Latin-1.
 *
 * @param parts its outermost loops
 * @param statements in the order of the text
 * @param assumptions what the sizes must meet for this description to hold
 * @param names those that new variables must not take
 */
public record Nest(
    Span span,
    String function,
    List<Span> parts,
    List<Size> sizes,
    List<Array> arrays,
    List<Statement> statements,
    List<Assumption> assumptions,
    Set<String> names)
    implements Serializable {

  /** The bytes from {@code begin} up to but without {@code end}, and their first and last line. */
  public record Span(int begin, int end, int line, int endLine) implements Serializable {}

  /**
   * An integer that the nest does not change.
   *
   * @param text an expression that binds as tightly as a name
   * @param value known where it is a constant
   * @param isInt whether its type is {@code int} or a narrower one
   */
  public record Size(String text, @Nullable Long value, boolean isInt) implements Serializable {}

  /** Where an array lies, which says what it can overlap. */
  public enum Storage {
    /** A declared array or variable. */
    OBJECT,
    /** Behind a pointer or reference. */
    INDIRECT,
    /** Behind a parameter that is {@code restrict}. */
    RESTRICTED,
    /** In a container of the standard library that has {@code data()}. */
    VECTOR,
    /** In any other. */
    CONTAINER,
    /** A local variable whose address is never taken. */
    REGISTER,
    /** A temporary that is given an element for each iteration; it does not exist yet. */
    EXPANDED
  }

  /** What C's aliasing rule tells apart. */
  public enum Content {
    FLOATING,
    INTEGER,
    CHARACTER,
    POINTER
  }

  /**
   * An array, or with no subscripts a scalar in memory.
   *
   * @param member what follows the subscripts in an array of structures, as in ".x"; else empty
   * @param type of an element, in words that are valid where the nest begins
   * @param bytes from one element to the next
   * @param extents of every dimension but the first
   * @param flat whether one written subscript stands for all its dimensions
   * @param wraps whether that subscript is computed in a type that wraps around at 32 bits
   */
  public record Array(
      String name,
      String member,
      Storage storage,
      Content content,
      String type,
      int bytes,
      int rank,
      List<Affine> extents,
      boolean flat,
      boolean wraps)
      implements Serializable {}

  /**
   * A counted loop.
   *
   * @param starts it starts at the last of them, in its direction
   * @param limits it runs while none is negative
   * @param skippable whether an {@code if} in the nest encloses it
   */
  public record Loop(
      String name,
      String type,
      int line,
      int depth,
      List<Affine> starts,
      long step,
      List<Affine> limits,
      boolean skippable)
      implements Serializable {
    /** Grows from one iteration to the next. */
    public Affine progress() {
      return Affine.counter(depth).times(Long.signum(step));
    }

    public Condition range() {
      var parts = new ArrayList<Condition>();
      starts.forEach(
          start -> parts.add(Condition.atMost(start.times(Long.signum(step)), progress())));
      limits.forEach(limit -> parts.add(new Condition.NotNegative(limit)));
      if (Math.abs(step) > 1) {
        parts.add(
            new Condition.Multiple(Affine.counter(depth).minus(starts.getFirst()), Math.abs(step)));
      }
      return new Condition.All(List.copyOf(parts));
    }

    public static Condition range(List<Loop> loops) {
      return new Condition.All(loops.stream().map(Loop::range).toList());
    }
  }

  /**
   * All the places where one statement names one element.
   *
   * @param when holds whenever it is touched
   * @param certain whether it is touched each time the statement runs
   * @param overwrites whether it is written each time
   * @param replaceable whether each of the places is a hole in the statement's text
   */
  public record Access(
      int array,
      List<Affine> subscripts,
      Condition when,
      boolean reads,
      boolean writes,
      boolean certain,
      boolean overwrites,
      boolean replaceable)
      implements Serializable {
    public boolean dependsOn(int depth) {
      return subscripts.stream().anyMatch(subscript -> subscript.factor(depth) != 0);
    }
  }

  /**
   * What one run of a statement computes.
   *
   * @param lanewise the counters along which its text gives the same bits on vectors
   */
  public record Work(int operations, boolean calls, boolean branches, Set<Integer> lanewise)
      implements Serializable {}

  /**
   * What is moved as a whole: one statement, or several that share a temporary.
   *
   * @param positions its place among its siblings outside each loop, and then inside the last
   * @param condition of the {@code if} statements around it
   * @param hidden the depths of counters that a macro names, and so have no hole in the text
   */
  public record Statement(
      int line,
      List<Loop> loops,
      List<Integer> positions,
      Condition condition,
      List<Access> accesses,
      Template text,
      Set<Integer> hidden,
      Work work)
      implements Serializable {
    public int depth() {
      return loops.size();
    }

    public Condition domain() {
      return Loop.range(loops).and(condition);
    }
  }

  /**
   * Something that must hold for all values of {@code depth} counters that meet {@code where}.
   *
   * @param otherwise what it means if it cannot hold
   */
  public record Assumption(int depth, Condition where, Condition holds, Obstacle otherwise)
      implements Serializable {}

  public boolean writes(int array) {
    return statements.stream()
        .flatMap(statement -> statement.accesses().stream())
        .anyMatch(access -> access.array() == array && access.writes());
  }
}
