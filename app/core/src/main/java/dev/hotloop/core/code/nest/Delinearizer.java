package dev.hotloop.core.code.nest;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the rows in flat subscripts, as {@code [i][j]} in {@code [i * n + j]}. */
final class Delinearizer {
  /**
   * One array's subscripts in dimensions.
   *
   * @param extents of every dimension but the first
   * @param subscripts for each flat one, in order; true only while they lie within the extents
   */
  record Rows(List<Polynomial> extents, List<List<Polynomial>> subscripts) {}

  private Delinearizer() {}

  static Optional<Rows> split(List<Polynomial> flat) {
    if (flat.stream().allMatch(Polynomial::isLinearInCounters)) {
      return Optional.of(new Rows(List.of(), flat.stream().map(List::of).toList()));
    }
    return strides(flat).flatMap(stride -> splitAt(stride, flat).stream()).findFirst();
  }

  /** The shortest first, so that {@code i * n + i} is a diagonal, not a row of n + 1. */
  private static Stream<Polynomial> strides(List<Polynomial> flat) {
    return flat.stream()
        .flatMap(subscript ->
            subscript.variables().stream().filter(Variable::counts).map(subscript::factorOf))
        .filter(factor ->
            factor.degree() > 0 && factor.variables().stream().noneMatch(Variable::counts))
        .flatMap(factor -> Stream.of(factor.primitive(), factor))
        .distinct()
        .sorted(
            Comparator.comparingInt(Polynomial::degree)
                .thenComparingInt(stride -> stride.terms().size()));
  }

  private static Optional<Rows> splitAt(Polynomial stride, List<Polynomial> flat) {
    List<Polynomial.Division> parts =
        flat.stream().map(subscript -> divide(subscript, stride)).toList();
    if (!parts.stream().allMatch(part -> part.remainder().isLinearInCounters())) {
      return Optional.empty();
    }
    return split(parts.stream().map(Polynomial.Division::quotient).toList())
        .map(outer ->
            new Rows(
                append(outer.extents(), stride),
                IntStream.range(0, flat.size())
                    .mapToObj(at -> append(outer.subscripts().get(at), parts.get(at).remainder()))
                    .toList()));
  }

  /** A column that is counted from the row's end, as in {@code n - 1 - j}, stays in its row. */
  private static Polynomial.Division divide(Polynomial subscript, Polynomial stride) {
    Polynomial.Division division = subscript.dividedBy(stride);
    Collection<Long> factors = division.remainder().terms().values();
    return !factors.isEmpty() && factors.stream().allMatch(factor -> factor < 0)
        ? new Polynomial.Division(
            division.quotient().minus(Polynomial.of(1)), division.remainder().plus(stride))
        : division;
  }

  private static List<Polynomial> append(List<Polynomial> list, Polynomial last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }
}
