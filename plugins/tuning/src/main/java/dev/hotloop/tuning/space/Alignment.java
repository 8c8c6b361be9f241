package dev.hotloop.tuning.space;

import dev.hotloop.tuning.passes.Pass;
import dev.hotloop.tuning.space.Outline.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fewest edits that turn the elements of one of O3's wrappers into those of a candidate's. */
final class Alignment {
  private static final int UNLIKE = 1 << 24;

  private final List<Node> nodes;
  private final List<Pass> passes;
  private final @Nullable Change polly;

  /** At [i][j], the number of edits that the nodes from i and the passes from j need. */
  private final int[][] costs;

  /** The last of the nodes is the wrapper's end, which nothing matches. */
  Alignment(List<Node> all, List<Pass> passes, @Nullable Change polly) {
    this.nodes = all.stream().filter(node -> node.runsWith(polly)).toList();
    this.passes = passes;
    this.polly = polly;
    int end = nodes.size() - 1;
    costs = new int[end + 1][passes.size() + 1];
    for (int j = 0; j <= passes.size(); j++) {
      costs[end][j] = passes.size() - j;
    }
    for (int i = end - 1; i >= 0; i--) {
      int removal = removed(nodes.get(i)).size();
      costs[i][passes.size()] = removal + costs[i + 1][passes.size()];
      for (int j = passes.size() - 1; j >= 0; j--) {
        costs[i][j] =
            Math.min(
                match(nodes.get(i), passes.get(j)) + costs[i + 1][j + 1],
                Math.min(removal + costs[i + 1][j], 1 + costs[i][j + 1]));
      }
    }
  }

  int cost() {
    return costs[0][0];
  }

  List<Change> edits(Outline outline) {
    var edits = new ArrayList<Change>();
    int end = nodes.size() - 1;
    int i = 0;
    int j = 0;
    while (i < end || j < passes.size()) {
      Node node = nodes.get(i);
      Pass pass = j < passes.size() ? passes.get(j) : null;
      if (pass != null && i < end && costs[i][j] == match(node, pass) + costs[i + 1][j + 1]) {
        if (pass.isWrapper()) {
          edits.addAll(new Alignment(node.children(), pass.children(), polly).edits(outline));
        } else if (!pass.text().equals(node.text())) {
          edits.add(outline.replacing(node, pass.text()));
        }
        i++;
        j++;
      } else if (pass != null && costs[i][j] == 1 + costs[i][j + 1]) {
        edits.add(outline.adding(pass, node));
        j++;
      } else {
        removed(node).forEach(gone -> edits.add(outline.removing(gone)));
        i++;
      }
    }
    return edits;
  }

  private int match(Node node, Pass pass) {
    if (node.isPass() == pass.isWrapper()) {
      return UNLIKE;
    }
    if (node.text().equals(pass.text())) {
      return node.isPass() ? 0 : new Alignment(node.children(), pass.children(), polly).cost();
    }
    String name = node.name();
    boolean namesake =
        pass.text().startsWith(name)
            && (pass.text().length() == name.length() || pass.text().charAt(name.length()) == '<');
    return node.isPass() && namesake ? 1 : UNLIKE;
  }

  private List<Node> removed(Node node) {
    return node.isPass()
        ? List.of(node)
        : node.passes().filter(pass -> pass.runsWith(polly)).toList();
  }
}
