package dev.hotloop.tiling.plan;

import dev.hotloop.core.code.nest.Affine;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.core.code.nest.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RRQRDecomposition;
import org.hipparchus.linear.RealMatrix;

/** Works out how a statement's counters move when one of its loops steps and the others stand. */
public final class Directions {
  private static final double NOTHING = 1e-9;

  private Directions() {}

  /**
   * For the rows, in order, that say something new. Rows that differ by a constant count as one.
   */
  public static Map<SortedMap<Variable, Long>, double[]> of(List<Affine> rows, int depth) {
    var basis = new ArrayList<double[]>();
    var kept = new ArrayList<Affine>();
    for (Affine row :
        Stream.concat(rows.stream(), IntStream.range(0, depth).mapToObj(Affine::counter))
            .toList()) {
      if (basis.size() == depth) {
        break;
      }
      basis.add(IntStream.range(0, depth).mapToDouble(row::factor).toArray());
      if (row.counters().isEmpty() || rank(basis) < basis.size()) {
        basis.removeLast();
      } else {
        kept.add(row);
      }
    }
    var directions = new LinkedHashMap<SortedMap<Variable, Long>, double[]>();
    if (depth > 0) {
      RealMatrix inverse =
          MatrixUtils.inverse(MatrixUtils.createRealMatrix(basis.toArray(double[][]::new)));
      for (int at = 0; at < depth; at++) {
        directions.put(
            kept.get(at).terms(),
            Arrays.stream(inverse.getColumn(at))
                .map(step -> Math.abs(step) < NOTHING ? 0 : step)
                .toArray());
      }
    }
    return directions;
  }

  private static int rank(List<double[]> rows) {
    return new RRQRDecomposition(MatrixUtils.createRealMatrix(rows.toArray(double[][]::new)))
        .getRank(NOTHING);
  }

  /** By how much a subscript moves in a direction. */
  public static double step(Affine subscript, double[] direction) {
    double step = 0;
    for (int counter = 0; counter < direction.length; counter++) {
      step += subscript.factor(counter) * direction[counter];
    }
    return Math.abs(step) < NOTHING ? 0 : step;
  }

  /** Whether an access stays in place or moves to a neighbour, so that a vector can serve it. */
  public static boolean isDense(Nest.Access access, double[] direction) {
    List<Affine> subscripts = access.subscripts();
    for (int at = 0; at < subscripts.size(); at++) {
      if (Math.abs(step(subscripts.get(at), direction))
          > (at == subscripts.size() - 1 ? 1 + NOTHING : 0)) {
        return false;
      }
    }
    return true;
  }
}
