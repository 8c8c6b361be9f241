package dev.hotloop.tuning.space;

import dev.hotloop.tuning.passes.Pass;
import dev.hotloop.tuning.passes.PassCatalog;
import dev.hotloop.tuning.space.Change.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * O3's passes as a tree with numbered places. It also holds the passes that {@code -polly} adds at
 * either position, so that a place keeps its number whether Polly runs or not.
 */
final class Outline {
  static final String POLLY_PASS = "polly-codegen";
  private static final String POLLY_STAGE =
      "polly-prepare,scop(polly-simplify,polly-optree,polly-delicm,polly-simplify,"
          + "polly-prune-unprofitable,polly-opt-isl,polly-codegen)";

  /** From LLVM 22 on, this one pass does all that. */
  private static final String WHOLE_POLLY = "polly";

  private static final String EARLY_PREPARATION =
      "mem2reg,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,tailcallelim,"
          + "simplifycfg,reassociate,loop(loop-rotate),instcombine<no-verify-fixpoint>,"
          + "loop(indvars)";

  /**
   * A pass, a wrapper, or, with an empty text, the end of a wrapper's passes.
   *
   * @param polly the position of Polly that brings it; null for O3's own
   */
  record Node(int place, String text, String name, List<Node> children, @Nullable Change polly) {
    boolean isPass() {
      return children.isEmpty() && !text.isEmpty();
    }

    boolean runsWith(@Nullable Change position) {
      return polly == null || polly.equals(position);
    }

    Stream<Node> passes() {
      return isPass() ? Stream.of(this) : children.stream().flatMap(Node::passes);
    }
  }

  private final List<Node> top;
  private final List<Node> own;
  private final Map<Integer, String> labels = new HashMap<>();
  private final Map<Integer, String> gaps = new HashMap<>();
  private final Map<Pass, Change> stageStarts = new HashMap<>();
  private final String pollyStage;
  private int places;

  Outline(List<Pass> o3, PassCatalog catalog) {
    List<Pass> simplification = holding(o3, "reassociate");
    List<Pass> vectorization = holding(o3, "loop-vectorize");
    boolean whole = catalog.find(WHOLE_POLLY).isPresent();
    pollyStage = (whole ? WHOLE_POLLY : POLLY_STAGE) + "," + Pass.print(simplification);
    if ((whole || catalog.find(POLLY_PASS).isPresent()) && !simplification.isEmpty()) {
      o3.stream()
          .filter(pass -> pass.name().equals("inferattrs"))
          .findFirst()
          .ifPresent(pass -> stageStarts.put(pass, Change.POLLY_EARLY));
      vectorization.stream()
          .filter(Pass::isWrapper)
          .findFirst()
          .ifPresent(pass -> stageStarts.put(pass, Change.POLLY_LATE));
    }
    top = number(o3, null);
    own = top.stream().flatMap(Node::passes).filter(node -> node.polly() == null).toList();
    top.stream()
        .flatMap(Node::passes)
        .collect(Collectors.groupingBy(node -> node.name() + node.polly()))
        .values()
        .forEach(this::label);
    describeGaps(top);
  }

  /** Whether a pass generates Polly's code, by any version's name for it. */
  static boolean isPolly(String name) {
    return Set.of(POLLY_PASS, WHOLE_POLLY, "polly-custom").contains(name);
  }

  List<Node> top() {
    return top;
  }

  /** O3's own passes, in order. */
  List<Node> passes() {
    return own;
  }

  boolean hasStage(Change position) {
    return stageStarts.containsValue(position);
  }

  /** O3's own elements beside the named pass, in order and with their end. */
  List<Node> beside(String name) {
    return beside(top, name);
  }

  Change removing(Node pass) {
    return new Change(Kind.REMOVED_PASS, pass.place(), "", "without " + labels.get(pass.place()));
  }

  Change replacing(Node pass, String text) {
    List<String> before = Pass.parse(pass.text()).getFirst().parameters();
    String added =
        Pass.parse(text).getFirst().parameters().stream()
            .filter(parameter -> !before.contains(parameter))
            .collect(Collectors.joining(", "));
    String how = added.isEmpty() ? " as " + text : " with " + added;
    return new Change(Kind.PASS_PARAMETERS, pass.place(), text, labels.get(pass.place()) + how);
  }

  Change adding(Pass added, Node before) {
    String names =
        added
            .leaves()
            .map(pass -> pass.name().equals("default") ? pass.text() : pass.name())
            .collect(Collectors.joining(" + "));
    return new Change(
        Kind.ADDED_PASS,
        before.place(),
        Pass.print(List.of(added)),
        names + " " + gaps.get(before.place()));
  }

  /** The pipeline in opt's syntax, less the passes that are not wanted and emptied wrappers. */
  String write(@Nullable Change polly, List<Change> edits, Predicate<String> wanted) {
    return write(top, polly, edits, wanted);
  }

  private static String write(
      List<Node> nodes, @Nullable Change polly, List<Change> edits, Predicate<String> wanted) {
    var parts = new ArrayList<String>();
    for (Node node : nodes) {
      if (!node.runsWith(polly)) {
        continue;
      }
      String text = node.text();
      for (Change edit : edits) {
        if (edit.place() == node.place() && edit.kind() == Kind.ADDED_PASS) {
          parts.add(edit.value());
        } else if (edit.place() == node.place()) {
          text = edit.value();
        }
      }
      String inside = write(node.children(), polly, edits, wanted);
      if (!inside.isEmpty()) {
        parts.add(text + "(" + inside + ")");
      } else if (node.isPass() && !text.isEmpty() && wanted.test(node.name())) {
        parts.add(text);
      }
    }
    return String.join(",", parts);
  }

  private List<Node> number(List<Pass> passes, @Nullable Change polly) {
    var nodes = new ArrayList<Node>();
    for (Pass pass : passes) {
      Change position = polly == null ? stageStarts.get(pass) : null;
      if (position != null) {
        stage(position).forEach(staged -> nodes.add(node(staged, position)));
      }
      nodes.add(node(pass, polly));
    }
    nodes.add(new Node(places++, "", "", List.of(), polly));
    return List.copyOf(nodes);
  }

  private Node node(Pass pass, @Nullable Change polly) {
    int place = places++;
    List<Node> children = pass.isWrapper() ? number(pass.children(), polly) : List.of();
    return new Node(place, pass.text(), pass.name(), children, polly);
  }

  /** Written out here because Polly prints its passes under names that do not parse. */
  private List<Pass> stage(Change position) {
    return Pass.parse(
        position.equals(Change.POLLY_EARLY)
            ? "function(" + EARLY_PREPARATION + "," + pollyStage + ")"
            : pollyStage);
  }

  private void label(List<Node> namesakes) {
    for (int i = 0; i < namesakes.size(); i++) {
      Node pass = namesakes.get(i);
      boolean helper = pass.polly() != null && !pass.name().startsWith("polly");
      String which =
          ((namesakes.size() > 1 ? ordinal(i + 1) : "") + (helper ? " around Polly" : "")).strip();
      labels.put(pass.place(), pass.name() + (which.isEmpty() ? "" : " (" + which + ")"));
    }
  }

  private void describeGaps(List<Node> nodes) {
    String last = "";
    for (Node node : nodes) {
      List<Node> passes = node.passes().toList();
      if (passes.isEmpty()) {
        gaps.put(node.place(), "after " + last);
      } else {
        gaps.put(node.place(), "before " + labels.get(passes.getFirst().place()));
        last = Objects.requireNonNull(labels.get(passes.getLast().place()));
        describeGaps(node.children());
      }
    }
  }

  private static String ordinal(int n) {
    boolean teen = n / 10 == 1;
    return n
        + (teen || n % 10 == 0 || n % 10 > 3 ? "th" : List.of("st", "nd", "rd").get(n % 10 - 1));
  }

  private static List<Pass> holding(List<Pass> passes, String name) {
    return passes.stream().anyMatch(pass -> pass.name().equals(name))
        ? passes
        : passes.stream()
            .map(pass -> holding(pass.children(), name))
            .filter(found -> !found.isEmpty())
            .findFirst()
            .orElse(List.of());
  }

  private static List<Node> beside(List<Node> nodes, String name) {
    List<Node> own = nodes.stream().filter(node -> node.polly() == null).toList();
    return own.stream().anyMatch(node -> node.name().equals(name))
        ? own
        : own.stream()
            .map(node -> beside(node.children(), name))
            .filter(found -> !found.isEmpty())
            .findFirst()
            .orElse(List.of());
  }
}
