package dev.hotloop.tiling.search;

import dev.hotloop.tiling.model.Tolerances;
import dev.hotloop.tiling.plan.Plan;
import dev.hotloop.tiling.search.Candidate.Idea;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Chooses the plans to time for one nest: its shapes, then one tolerance at a time, then neighbours
 * of the best.
 */
final class NestSearch {
  private static final int FIRST_SHAPES = 5;
  private static final int REFINEMENTS = 2;
  private static final double NOISE = 1.03;
  private static final List<Integer> GRID = List.of(16, 32, 64, 128, 256, 512, Plan.WHOLE);

  /** Plans to time in turn. A rising stage ends once two in a row are worse than the one before. */
  private record Stage(String name, boolean rising, Supplier<Stream<Supplier<Idea>>> ideas) {}

  private final Site site;
  private final Study study;
  private final Function<Plan, Optional<String>> writer;
  private final Deque<Stage> stages = new ArrayDeque<>();
  private final Deque<Supplier<Idea>> queue = new ArrayDeque<>();
  private final List<Candidate> candidates = new ArrayList<>();
  private final Set<Plan> planned = new HashSet<>();
  private final Set<String> written = new HashSet<>();
  private Stage stage = new Stage("", false, Stream::empty);
  private int pending;
  private int worseInARow;
  private double previous;

  NestSearch(Site site, Study study, TileRequest request, Function<Plan, Optional<String>> writer) {
    this.site = site;
    this.study = study;
    this.writer = writer;
    Tolerances usual = Tolerances.usual(study.machine());
    TileRequest.Choice choice = request.choice();
    if (choice != null) {
      stages.add(listed("your plan", () -> Stream.of(choice.plan()), usual));
      return;
    }
    List<Plan> ranked = study.ranked();
    Stream<Plan> fusedAlone =
        ranked.stream()
            .map(Plan::shape)
            .filter(shape -> shape.name().matches("fused.*one body"))
            .limit(1)
            .map(Plan::untiled);
    stages.add(
        listed(
            "shape", () -> Stream.concat(ranked.stream().limit(FIRST_SHAPES), fusedAlone), usual));
    if (request.grid()) {
      stages.add(
          listed("grid", () -> best().stream().flatMap(best -> grid(best.plan(), 0)), usual));
      return;
    }
    stages.add(rising("registers", Tolerances.REGISTER_STEPS, Tolerances::withRegisters));
    for (int level = 0; level < study.machine().caches().size(); level++) {
      int cache = level;
      stages.add(
          rising(
              "L" + (level + 1),
              Tolerances.CACHE_STEPS,
              (others, chance) -> others.withCache(cache, chance)));
    }
    for (int round = 0; round < REFINEMENTS; round++) {
      stages.add(
          listed(
              "neighbours", () -> best().stream().flatMap(best -> neighbours(best.plan())), usual));
    }
  }

  private static Stage listed(String name, Supplier<Stream<Plan>> plans, Tolerances tolerances) {
    return new Stage(name, false, () -> plans.get().map(plan -> () -> new Idea(plan, tolerances)));
  }

  private Stage rising(
      String name, List<Double> steps, BiFunction<Tolerances, Double, Tolerances> set) {
    return new Stage(
        name,
        true,
        () ->
            best().stream()
                .flatMap(best ->
                    steps.stream()
                        .map(step -> set.apply(best.idea().tolerances(), step))
                        .map(tolerances ->
                            () ->
                                new Idea(
                                    study.sized(best.plan().shape(), tolerances), tolerances))));
  }

  Site site() {
    return site;
  }

  Study study() {
    return study;
  }

  /** Fastest first. */
  List<Candidate> leaders() {
    return candidates.stream()
        .filter(each -> Double.isFinite(each.seconds()))
        .sorted(Comparator.comparingDouble(Candidate::seconds))
        .toList();
  }

  List<Candidate> candidates() {
    return candidates;
  }

  Optional<Candidate> best() {
    return leaders().stream().findFirst();
  }

  /** Empty when the search has ended, or must hear how earlier plans did. */
  Optional<Candidate> next() {
    while (!queue.isEmpty() || (pending == 0 && !stages.isEmpty())) {
      if (queue.isEmpty()) {
        stage = stages.remove();
        stage.ideas().get().forEach(queue::add);
        worseInARow = 0;
        previous = Double.POSITIVE_INFINITY;
        continue;
      }
      Idea idea = queue.remove().get();
      Optional<String> text =
          planned.add(idea.plan()) && study.changes(idea.plan())
              ? writer.apply(idea.plan())
              : Optional.empty();
      // Its comment aside, equal text is timed once.
      if (text.isPresent() && written.add(text.get().replaceFirst("/\\* Hotloop: .*", ""))) {
        candidates.add(new Candidate(idea, stage.name(), text.get()));
        pending++;
        return Optional.of(candidates.getLast());
      }
    }
    return Optional.empty();
  }

  void settled(Candidate candidate) {
    pending--;
    worseInARow = candidate.seconds() > previous * NOISE ? worseInARow + 1 : 0;
    previous = candidate.seconds();
    if (stage.rising() && worseInARow == 2) {
      queue.clear();
    }
  }

  /**
   * Each size doubled and halved, in all bands at once; blocks a vector wider and narrower; the
   * copies switched.
   */
  private Stream<Plan> neighbours(Plan plan) {
    Stream<Plan> resized =
        IntStream.range(0, members(plan))
            .boxed()
            .flatMap(member ->
                Stream.of(2.0, 0.5)
                    .map(factor ->
                        resized(
                            plan,
                            member,
                            (size, extent) -> (size == Plan.WHOLE ? extent : size) * factor)));
    Stream<Plan> reblocked =
        Stream.<UnaryOperator<Plan.Block>>of(
                block -> block.widened(1), block -> block.widened(-1), Plan.Block::switched)
            .map(change -> reblocked(plan, change))
            .filter(each -> study.predict(each).registers() <= study.target().vectorRegisters());
    return Stream.concat(resized, reblocked);
  }

  private static Plan reblocked(Plan plan, UnaryOperator<Plan.Block> change) {
    Plan changed = plan;
    for (int kernel = 0; kernel < plan.blocks().size(); kernel++) {
      Plan.Block block = plan.blocks().get(kernel);
      changed = block.lanes() > 1 ? changed.withBlock(kernel, change.apply(block)) : changed;
    }
    return changed;
  }

  private Stream<Plan> grid(Plan plan, int member) {
    return member == members(plan)
        ? Stream.of(plan)
        : GRID.stream()
            .flatMap(size ->
                grid(
                    resized(plan, member, (_, extent) -> size == Plan.WHOLE ? extent : size),
                    member + 1));
  }

  private static int members(Plan plan) {
    return plan.tilings().stream().mapToInt(tiling -> tiling.inner().size()).max().orElse(0);
  }

  /** Changes one member of the widest bands, which hold the most work. */
  private Plan resized(Plan plan, int member, BiFunction<Integer, Double, Double> change) {
    Plan resized = plan;
    for (int band = 0; band < plan.tilings().size(); band++) {
      List<Integer> sizes = plan.tilings().get(band).inner();
      if (sizes.size() == members(plan)) {
        double extent = study.geometry().extent(plan.shape(), band, member);
        double size = change.apply(sizes.get(member), extent);
        resized =
            resized.withSize(band, member, size >= extent ? Plan.WHOLE : (int) Math.max(1, size));
      }
    }
    return resized;
  }
}
