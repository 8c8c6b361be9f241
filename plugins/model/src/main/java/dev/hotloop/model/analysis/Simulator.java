package dev.hotloop.model.analysis;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Domain;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.algebra.Facts;
import dev.hotloop.model.evaluate.Formula;
import dev.hotloop.model.language.Model;
import dev.hotloop.model.language.Task;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a model event by event. It shares no reasoning with the analysis, and so can check it. */
public final class Simulator {
  private static final long MOST_STEPS = 30_000_000;
  private static final int MOST_PROCESSES = 500_000;
  private static final int RANDOM_RUNS = 20;

  /** A task, with its expressions ready to evaluate on the indexes around it. */
  private record Step(Task task, List<Formula> values, List<Step> children) {}

  private static final class Frame {
    final Step step;
    final double[] indexes;
    double next;
    double last = Double.NaN;

    Frame(Step step, double[] indexes) {
      this.step = step;
      this.indexes = indexes;
    }
  }

  private static final class Strand {
    final Deque<Frame> frames = new ArrayDeque<>();
    final @Nullable Strand parent;
    long unfinished;
    @Nullable Station held;
    double service;

    Strand(@Nullable Strand parent, Frame first) {
      this.parent = parent;
      frames.push(first);
    }
  }

  private static final class Station {
    final Deque<Strand> queue = new ArrayDeque<>();
    double idle;
  }

  private record Event(double time, long order, Strand process) implements Comparable<Event> {
    @Override
    public int compareTo(Event other) {
      return time == other.time
          ? Long.compare(order, other.order)
          : Double.compare(time, other.time);
    }
  }

  private record Element(String resource, double index) {}

  private final Job job;
  private final Random random = new Random(1);
  private final Queue<Event> events = new PriorityQueue<>();
  private final Map<Element, Station> stations = new HashMap<>();
  private double now;
  private long steps;
  private long order;
  private long alive;
  private boolean drew;

  private Simulator(Job job) {
    this.job = job;
  }

  /** With probabilities it is the mean of several runs, which are the same each time. */
  public static double time(Model model, double[] values, Job job) {
    var numbers = new HashMap<Atom.Symbol, Expr>();
    IntStream.range(0, values.length)
        .filter(i -> !Double.isNaN(values[i]))
        .forEach(i -> numbers.put(model.symbols().get(i), Expr.of(values[i])));
    Step main = prepare(model.main().with(numbers), new Facts(new Domain(List.of(), job)));
    var simulator = new Simulator(job);
    double sum = simulator.run(main);
    long runs = simulator.drew ? Math.clamp(MOST_STEPS / 10 / simulator.steps, 1, RANDOM_RUNS) : 1;
    for (long run = 1; run < runs; run++) {
      sum += simulator.run(main);
    }
    return sum / runs;
  }

  private static Step prepare(Task task, Facts facts) {
    return prepare(task, facts, List.of());
  }

  private static Step prepare(Task task, Facts facts, List<Atom.Symbol> indexes) {
    // Only the sums within a time are put in closed form: a compiled loop's time is one.
    List<Formula> values =
        task.expressions().stream()
            .map(value ->
                new Formula(
                    value.atoms().stream().anyMatch(Atom.Over.class::isInstance)
                        ? facts.simplify(value)
                        : value,
                    indexes))
            .toList();
    if (task instanceof Task.Repeat repeat) {
      List<Atom.Symbol> inner =
          Stream.concat(indexes.stream(), Stream.of(repeat.range().index())).toList();
      return new Step(
          task,
          values,
          List.of(prepare(repeat.body(), facts.within(facts.simplify(repeat.range())), inner)));
    }
    return new Step(
        task,
        values,
        task.children().stream().map(child -> prepare(child, facts, indexes)).toList());
  }

  private double run(Step main) {
    now = 0;
    start(null, new Frame(main, new double[0]));
    while (!events.isEmpty()) {
      Event event = events.remove();
      now = event.time();
      release(event.process());
      advance(event.process());
    }
    return now;
  }

  private void start(@Nullable Strand parent, Frame frame) {
    if (++alive > MOST_PROCESSES) {
      throw tooLarge("500,000 processes at once");
    }
    wake(new Strand(parent, frame), 0);
  }

  private void wake(Strand process, double after) {
    events.add(new Event(now + after, order++, process));
  }

  private void release(Strand process) {
    Station station = process.held;
    process.held = null;
    if (station != null) {
      station.idle++;
      serve(station);
    }
  }

  private void serve(Station station) {
    if (station.idle >= 1 && !station.queue.isEmpty()) {
      Strand next = station.queue.remove();
      station.idle--;
      next.held = station;
      wake(next, next.service);
    }
  }

  /** Runs a process until it has to wait, or ends. */
  private void advance(Strand process) {
    while (!process.frames.isEmpty()) {
      if (++steps > MOST_STEPS) {
        throw tooLarge("30 million steps");
      }
      job.checkCancelled();
      if (waits(process, process.frames.pop())) {
        return;
      }
    }
    alive--;
    if (process.parent != null && --process.parent.unfinished == 0) {
      wake(process.parent, 0);
    }
  }

  private boolean waits(Strand process, Frame frame) {
    Task task = frame.step.task();
    if (task instanceof Task.Delay) {
      wake(process, value(frame, 0));
      return true;
    }
    if (task instanceof Task.Use use) {
      double element = Math.floor(value(frame, 1));
      double count = value(frame, 2);
      Station station =
          stations.computeIfAbsent(
              new Element(
                  use.resource().name(), element - count * Math.floor(element / count) + 0.0),
              _ -> {
                var fresh = new Station();
                fresh.idle = value(frame, 3);
                return fresh;
              });
      process.service = value(frame, 0);
      station.queue.add(process);
      serve(station);
      return true;
    }
    if (task instanceof Task.Choice) {
      double chance = value(frame, 0);
      drew |= chance > 0 && chance < 1;
      process.frames.push(
          new Frame(
              frame.step.children().get(random.nextDouble() < chance ? 0 : 1), frame.indexes));
      return false;
    }
    return branches(
        process,
        frame,
        task instanceof Task.Repeat repeat ? repeat.parallel() : ((Task.Group) task).parallel());
  }

  private boolean branches(Strand process, Frame frame, boolean parallel) {
    boolean repeats = frame.step.task() instanceof Task.Repeat;
    if (Double.isNaN(frame.last)) {
      frame.next = repeats ? Math.ceil(value(frame, 0)) : 0;
      frame.last = repeats ? Math.floor(value(frame, 1)) : frame.step.children().size() - 1;
    }
    while (frame.next <= frame.last) {
      double[] indexes =
          repeats ? Arrays.copyOf(frame.indexes, frame.indexes.length + 1) : frame.indexes;
      var child = new Frame(frame.step.children().get(repeats ? 0 : (int) frame.next), indexes);
      if (repeats) {
        indexes[indexes.length - 1] = frame.next;
      }
      frame.next++;
      if (!parallel) {
        process.frames.push(frame);
        process.frames.push(child);
        return false;
      }
      process.unfinished++;
      start(process, child);
    }
    return process.unfinished > 0;
  }

  private static double value(Frame frame, int which) {
    return frame.step.values().get(which).at(frame.indexes, Formula.Effort.QUICK).number();
  }

  private static HotloopException tooLarge(String limit) {
    return HotloopException.badInput(
        "The simulation would take more than " + limit + ".",
        "Set smaller sizes. The formula has no such limit.");
  }
}
