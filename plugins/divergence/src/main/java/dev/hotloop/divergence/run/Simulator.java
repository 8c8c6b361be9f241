package dev.hotloop.divergence.run;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.SsaFunction;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.core.job.Parallel;
import dev.hotloop.core.project.KernelLaunch;
import dev.hotloop.core.text.Formats;
import dev.hotloop.divergence.analysis.Threads;
import dev.hotloop.divergence.analysis.Uniformity;
import dev.hotloop.divergence.code.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Runs a launch on the CPU, warp by warp, and counts what its branches do. */
public final class Simulator {
  /** A warp that waits for another must let it run. */
  private static final int BLOCKS_PER_TURN = 4096;

  private static final int PROGRESS_STEPS = 100;

  /**
   * How to run.
   *
   * @param everyLane whether even uniform values are computed in each lane, so that the counts owe
   *     nothing to the analysis
   * @param inOrder whether blocks run one after the other, so that any kernel gives one result
   */
  public record Mode(boolean everyLane, boolean inOrder) {}

  private final Program program;
  private final KernelLaunch launch;
  private final Job job;
  private final AtomicLong nextBlock = new AtomicLong();
  private final ConcurrentSkipListMap<Long, HotloopException> failures =
      new ConcurrentSkipListMap<>();

  private Simulator(Program program, KernelLaunch launch, Job job) {
    this.program = program;
    this.launch = launch;
    this.job = job;
  }

  /** The facts must be those of the launch's kernel and block shape. */
  public static Profile run(Unit unit, Uniformity facts, KernelLaunch launch, Mode mode, Job job) {
    Grid grid = Grid.of(launch, facts.threads().width());
    var layout = new Layout(unit, facts.bodies().getFirst(), launch, grid);
    var simulator =
        new Simulator(new Program(unit, facts, layout, grid, mode.everyLane()), launch, job);
    int cores =
        mode.inOrder() || facts.readsGlobalAtomics()
            ? 1
            : Runtime.getRuntime().availableProcessors();
    try (var _ = MachineLock.working(job)) {
      long start = System.nanoTime();
      List<Tally> tallies =
          Parallel.map(IntStream.range(0, cores).boxed().toList(), _ -> simulator.work());
      if (!simulator.failures.isEmpty()) {
        throw simulator.failures.firstEntry().getValue();
      }
      tallies.stream().skip(1).forEach(tallies.getFirst()::add);
      return simulator.profile(tallies.getFirst(), (System.nanoTime() - start) / 1e9);
    }
  }

  private Tally work() {
    var tally = new Tally(program.blocks.size(), program.accesses.size());
    long count = program.grid.blockCount();
    while (failures.isEmpty()) {
      long block = nextBlock.getAndIncrement();
      if (block >= count) {
        break;
      }
      if (block % Math.ceilDiv(count, PROGRESS_STEPS) == 0) {
        job.progress("Simulating " + launch.kernel(), (double) block / count);
      }
      runBlock(block, tally);
    }
    return tally;
  }

  private void runBlock(long block, Tally tally) {
    Threads threads = program.grid.threads();
    List<Region> shared = program.layout.newSharedMemory();
    var live = new ArrayList<Warp>();
    for (int number = 0; number * threads.width() < threads.count(); number++) {
      live.add(
          start(
              new Warp(
                  program.grid,
                  block,
                  number,
                  program.kernel,
                  new Memory(program.layout.far, shared, threads.width()),
                  tally)));
    }
    long issued = 0;
    while (!live.isEmpty()) {
      for (Warp warp : live) {
        job.checkCancelled();
        try {
          long before = warp.issued;
          warp.run(BLOCKS_PER_TURN);
          issued += warp.issued - before;
        } catch (Fault fault) {
          failures.put(block, explain(fault, warp));
          return;
        }
      }
      live.removeIf(warp -> warp.state == Warp.State.DONE);
      if (issued > launch.limit() && !live.isEmpty()) {
        failures.put(block, endless(live));
        return;
      }
      if (live.stream().allMatch(warp -> warp.state == Warp.State.AT_BARRIER)) {
        release(live);
      }
    }
  }

  /** The lowest warp that runs is the likeliest to hold what the others wait for. */
  private HotloopException endless(List<Warp> live) {
    return explain(
        new Fault(
            -1,
            "is still running after its block has issued "
                + Formats.exact(launch.limit())
                + " warp instructions, and may never end",
            "If the kernel is only long, raise `limit` in its launch. Lanes run in step here, so one cannot wait for another of its warp."),
        live.stream()
            .filter(warp -> warp.state == Warp.State.RUNNING)
            .findFirst()
            .orElse(live.getFirst()));
  }

  private static void release(List<Warp> waiting) {
    int agreeing = 0;
    int all = 0;
    for (Warp warp : waiting) {
      agreeing += warp.agreeing;
      all += warp.count;
    }
    for (Warp warp : waiting) {
      warp.onRelease.accept(agreeing, all);
      warp.state = Warp.State.RUNNING;
    }
  }

  private Warp start(Warp warp) {
    List<Signature.Field> fields = program.layout.fields();
    int field = 0;
    for (int i = 0; i < program.kernel.parameters().size(); i++) {
      SsaFunction.Parameter parameter = program.kernel.body().code().parameters().get(i);
      List<Register> registers = program.kernel.parameters().get(i);
      long copy = 0;
      if (parameter.byValue() != null) {
        copy = warp.memory.allocate("`" + parameter.name() + "`", parameter.byValue().bytes());
        set(warp, registers.getFirst(), copy);
      }
      for (int leaf = 0;
          field < fields.size() && fields.get(field).parameter() == i;
          leaf++, field++) {
        if (copy == 0) {
          set(warp, registers.get(leaf), program.layout.argument(field));
          continue;
        }
        int bytes = Math.ceilDiv(fields.get(field).type().bits(), Byte.SIZE);
        for (int lane = 0; lane < warp.lanes.length; lane++) {
          Region region =
              warp.memory.find(copy + fields.get(field).offset(), bytes, lane, "writes");
          region.write(warp.memory.at, bytes, program.layout.argument(field));
        }
      }
    }
    return warp;
  }

  private static void set(Warp warp, Register register, long value) {
    Arrays.fill(warp.slots, register.base(), register.at(warp.lanes.length - 1) + 1, value);
  }

  private HotloopException explain(Fault fault, Warp warp) {
    Frame frame = warp.frame.position < 0 ? requireNonNull(warp.frame.caller) : warp.frame;
    List<Instruction> origins = frame.code.blocks().get(frame.position).origins;
    Instruction at = frame.step <= 0 ? origins.getLast() : origins.get(frame.step - 1);
    int thread = warp.thread(fault.lane < 0 ? warp.lanes[0] : fault.lane);
    Grid grid = program.grid;
    return new HotloopException(
        fault.kind,
        "%s: in %s, thread %s of block %s %s."
            .formatted(
                program.unit.location(frame.code.body(), at).shortName(),
                launch.kernel(),
                grid.name(dimension -> grid.threads().index(thread, dimension)),
                grid.name(dimension -> grid.blockIndex(warp.block, dimension)),
                fault.getMessage()),
        "",
        fault.nextStep);
  }

  private Profile profile(Tally tally, double seconds) {
    long issued = 0;
    long laneIssues = 0;
    var blocks = new HashMap<Profile.Site, Profile.Counts>();
    for (int i = 0; i < program.blocks.size(); i++) {
      Program.BlockSite site = program.blocks.get(i);
      issued += tally.executions[i] * site.issues();
      laneIssues += tally.lanes[i] * site.issues();
      List<LaneSample> samples =
          tally.samples.get(i).values().stream()
              .sorted(
                  Comparator.comparingLong(LaneSample::block)
                      .thenComparingInt(LaneSample::warp)
                      .thenComparingLong(LaneSample::order))
              .toList();
      blocks.put(
          new Profile.Site(site.body(), site.body().code().terminator(site.block()).id()),
          new Profile.Counts(
              tally.executions[i], tally.divergences[i], tally.lanes[i], tally.wasted[i], samples));
    }
    var accesses = new HashMap<Profile.Site, Profile.Transactions>();
    for (int i = 0; i < program.accesses.size(); i++) {
      accesses.put(
          program.accesses.get(i), new Profile.Transactions(tally.made[i], tally.needed[i]));
    }
    return new Profile(issued, laneIssues, blocks, accesses, program.layout.contents(), seconds);
  }
}
