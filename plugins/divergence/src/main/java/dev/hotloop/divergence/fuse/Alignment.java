package dev.hotloop.divergence.fuse;

import java.util.ArrayList;
import java.util.List;

/** The most profitable alignment of two sequences, by Gotoh's form of the recurrence. */
record Alignment(double gain, List<Move> moves) {
  static final double NEVER = Double.NEGATIVE_INFINITY;

  /** The gains, by the items' positions. What cannot be done gains {@link #NEVER}. */
  interface Scores {
    double paired(int left, int right);

    /** One of the positions is {@link Move#NONE}. */
    double loose(int left, int right);

    /** Once for each stretch of guarded items. */
    double guard();
  }

  static Alignment of(int lefts, int rights, Scores scores) {
    var table = new Table(lefts, rights, scores);
    int i = lefts;
    int j = rights;
    boolean guarded = table.guarded[i][j] > table.open[i][j];
    var moves = new ArrayList<Move>();
    while (i > 0 || j > 0) {
      Move move = guarded ? table.lastGuarded(i, j) : table.lastOpen(i, j);
      moves.add(move);
      i -= move.left() == Move.NONE ? 0 : 1;
      j -= move.right() == Move.NONE ? 0 : 1;
      guarded = table.guarded[i][j] > table.open[i][j] + (guarded ? scores.guard() : 0);
    }
    return new Alignment(table.best(lefts, rights), List.copyOf(moves.reversed()));
  }

  /** The best gains of the first i and j items, ending inside a guard and outside. */
  private static final class Table {
    final double[][] open;
    final double[][] guarded;
    private final Scores scores;

    Table(int lefts, int rights, Scores scores) {
      this.scores = scores;
      open = new double[lefts + 1][rights + 1];
      guarded = new double[lefts + 1][rights + 1];
      for (int i = 0; i <= lefts; i++) {
        for (int j = 0; j <= rights; j++) {
          open[i][j] =
              i + j == 0 ? 0 : Math.max(byPair(i, j), Math.max(byLeft(i, j), byRight(i, j)));
          guarded[i][j] = Math.max(intoGuard(i - 1, j), intoGuard(i, j - 1));
        }
      }
    }

    double best(int i, int j) {
      return Math.max(open[i][j], guarded[i][j]);
    }

    private double byPair(int i, int j) {
      return i == 0 || j == 0 ? NEVER : best(i - 1, j - 1) + scores.paired(i - 1, j - 1);
    }

    private double byLeft(int i, int j) {
      return i == 0 ? NEVER : best(i - 1, j) + scores.loose(i - 1, Move.NONE);
    }

    private double byRight(int i, int j) {
      return j == 0 ? NEVER : best(i, j - 1) + scores.loose(Move.NONE, j - 1);
    }

    private double intoGuard(int i, int j) {
      return i < 0 || j < 0 ? NEVER : Math.max(guarded[i][j], open[i][j] + scores.guard());
    }

    Move lastGuarded(int i, int j) {
      return intoGuard(i - 1, j) > intoGuard(i, j - 1)
          ? new Move(Move.Kind.GUARDED, i - 1, Move.NONE, false)
          : new Move(Move.Kind.GUARDED, Move.NONE, j - 1, false);
    }

    Move lastOpen(int i, int j) {
      if (byPair(i, j) >= open[i][j]) {
        return new Move(Move.Kind.PAIRED, i - 1, j - 1, false);
      }
      return byLeft(i, j) > byRight(i, j)
          ? new Move(Move.Kind.LOOSE, i - 1, Move.NONE, false)
          : new Move(Move.Kind.LOOSE, Move.NONE, j - 1, false);
    }
  }
}
