package dev.hotloop.tuning.features;

import dev.hotloop.core.code.ir.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The body of a function or of one of its loops, in which each inner loop is a single step. */
final class Nest {
  final int entry;
  final @Nullable Nest parent;

  /** All its blocks, with those of inner loops. */
  final BitSet blocks = new BitSet();

  /** Its own blocks and the headers of its inner loops, each after all that lead to it. */
  final List<Integer> members = new ArrayList<>();

  /** Instructions, with those of inner loops. */
  int size;

  int ownSize;
  boolean innermost = true;

  Nest(int entry, @Nullable Nest parent) {
    this.entry = entry;
    this.parent = parent;
  }

  boolean isLoop() {
    return parent != null;
  }

  boolean contains(Node node) {
    return node.block() != Node.NO_BLOCK && blocks.get(node.block());
  }
}
