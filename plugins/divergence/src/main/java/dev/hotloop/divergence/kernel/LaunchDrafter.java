package dev.hotloop.divergence.kernel;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.core.code.ssa.Type;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.ProjectDrafter;
import dev.hotloop.core.project.KernelLaunch;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.core.text.Json;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.divergence.analysis.Spaces;
import dev.hotloop.divergence.analysis.Threads;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Builtin;
import dev.hotloop.divergence.code.Unit;
import dev.hotloop.divergence.front.KernelCompiler;
import dev.hotloop.divergence.front.KernelSources;
import dev.hotloop.divergence.run.Signature;
import dev.hotloop.divergence.run.Simulator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Drafts a launch for each kernel from its signature, and tries it in the simulator. */
public final class LaunchDrafter implements ProjectDrafter {
  private static final int MOST_KERNELS = 50;
  private static final int MOST_BLOCKS = 32;
  private static final long TRIAL_LIMIT = 300_000;
  private static final int SHARED_BYTES = 16 << 10;

  /** Every whole number is a guess at a size, and every buffer has the same count. */
  private record Guess(long size, long count, boolean indexes) {}

  @Override
  public String draft(Project project, Job job) {
    if (KernelSources.of(project).isEmpty()) {
      return "";
    }
    try (var compiler = new KernelCompiler(project, Toolchain.discover())) {
      return draft(project, compiler.units(job), job);
    } catch (HotloopException e) {
      if (KernelSources.of(project).stream()
          .anyMatch(unit -> unit.language() != SourceUnit.Language.IR)) {
        job.note("No launch was drafted. " + e.summary());
      }
      return "";
    }
  }

  /** The {@code [[launch]]} tables. */
  public static String draft(Project project, List<Unit> units, Job job) {
    var names = new KernelNames(project, units);
    var tables = new LinkedHashMap<String, String>();
    for (Unit unit : units) {
      var shapes = new BlockShapes(unit);
      for (Body kernel : unit.kernels()) {
        String name = names.nameOf(unit, kernel);
        if (tables.size() == MOST_KERNELS) {
          job.note("Launches were drafted for the first " + MOST_KERNELS + " kernels.");
        } else if (!tables.containsKey(name)) {
          try {
            tables.put(name, table(unit, shapes, kernel, name, job));
          } catch (HotloopException e) {
            job.note(e.summary());
          }
        }
      }
    }
    return String.join("", tables.values());
  }

  private static String table(Unit unit, BlockShapes shapes, Body kernel, String name, Job job) {
    List<Signature.Field> fields = Signature.fields(kernel);
    boolean flat =
        unit.bodies().stream()
            .filter(body -> body.equals(kernel) || !body.code().kernel())
            .flatMap(Body::reached)
            .noneMatch(each -> asksBeyondX(unit, each));
    List<Integer> block = shapes.of(kernel, flat ? List.of(128) : List.of(16, 16));
    List<Integer> grid =
        flat
            ? List.of(blocks(1024, block, 0))
            : List.of(blocks(64, block, 0), blocks(64, block, 1));
    // Just short of the threads, so that bounds checks have something to do.
    long size = Math.max(1, flat ? grid.getFirst() * block.getFirst() * 1000L / 1024 : 60);
    int shared =
        unit.code().variables().stream()
                .anyMatch(each ->
                    each.initial() == null && Spaces.ofAddressSpace(each.space()) == Spaces.SHARED)
            ? SHARED_BYTES
            : 0;
    String failure = "";
    KernelLaunch first = null;
    for (Guess guess :
        List.of(
            new Guess(size, flat ? 1024 : 4096, true),
            new Guess(size, 1 << 16, false),
            new Guess(32, 1 << 16, false),
            new Guess(4, 1 << 18, false))) {
      var launch =
          new KernelLaunch(
              name,
              grid,
              block,
              fields.stream().map(field -> argument(unit, kernel, field, guess)).toList(),
              shared,
              Map.of(),
              TRIAL_LIMIT);
      first = first == null ? launch : first;
      try {
        new Survey(unit, Map.of(kernel.code().symbol(), List.of(launch)), Survey.Settings.DEFAULT)
            .simulate(new Simulator.Mode(false, true), job);
        return "\n# A guess from the signature. Put in the real sizes and data: they decide what diverges.\n"
            + text(launch, fields);
      } catch (HotloopException e) {
        failure = failure.isEmpty() ? e.summary() : failure;
      }
    }
    job.note("The drafted launch of " + name + " needs your values: " + failure);
    // One launch that fails would stop all the others.
    return "\n# A guess from the signature, which fails as it stands. Put in the real sizes and data, and uncomment it.\n"
        + text(requireNonNull(first), fields).replaceAll("(?m)^", "# ");
  }

  /** How many blocks have up to so many threads along a dimension. */
  private static int blocks(int threads, List<Integer> block, int dimension) {
    int along = dimension < block.size() ? Math.max(1, block.get(dimension)) : 1;
    return Math.clamp(threads / along, 1, MOST_BLOCKS);
  }

  private static boolean asksBeyondX(Unit unit, Instruction call) {
    return unit.builtin(call)
        .filter(builtin ->
            Set.of(Builtin.Kind.THREAD_INDEX, Builtin.Kind.BLOCK_INDEX, Builtin.Kind.GLOBAL_INDEX)
                .contains(builtin.kind()))
        .filter(builtin -> builtin.dimensionIn(call) > 0)
        .isPresent();
  }

  private static KernelLaunch.Argument argument(
      Unit unit, Body kernel, Signature.Field field, Guess guess) {
    if (field.type().kind() != Type.Kind.POINTER) {
      KernelLaunch.Type type = typeOf(field.type());
      return type.isFloating()
          ? new KernelLaunch.FloatingScalar(type, 0.5)
          : new KernelLaunch.IntegerScalar(
              type, field.type().bits() <= Byte.SIZE ? 1 : guess.size());
    }
    boolean whole = kernel.code().parameters().get(field.parameter()).byValue() == null;
    List<Instruction> accesses =
        whole ? accesses(unit, kernel, field.parameter(), new HashSet<>()) : List.of();
    KernelLaunch.Type type =
        accesses.stream()
            .map(access ->
                (access.op() == Op.STORE ? access.operand(0).type() : access.type()).element())
            .filter(Type::isScalar)
            .map(LaunchDrafter::typeOf)
            .min(Comparator.comparing(each -> !each.isFloating()))
            .orElse(KernelLaunch.Type.F32);
    if (field.isShared()
        || (!accesses.isEmpty() && accesses.stream().noneMatch(access -> access.op() == Op.LOAD))) {
      return new KernelLaunch.FilledBuffer(
          type, field.isShared() ? Threads.MOST : guess.count(), KernelLaunch.Fill.ZERO);
    }
    return guess.indexes() || type.isFloating()
        ? new KernelLaunch.FilledBuffer(type, guess.count(), KernelLaunch.Fill.RANDOM)
        : new KernelLaunch.RangeBuffer(
            type,
            guess.count(),
            new KernelLaunch.IntegerScalar(type, 0),
            new KernelLaunch.IntegerScalar(type, Math.min(guess.size() - 1, type.most())));
  }

  /** The loads, stores and atomics through a pointer, and through those that come from it. */
  private static List<Instruction> accesses(Unit unit, Body body, int pointer, Set<Integer> seen) {
    var found = new ArrayList<Instruction>();
    for (Instruction user : body.users(pointer)) {
      if (Set.of(Op.LOAD, Op.STORE, Op.ATOMICRMW).contains(user.op())
          || unit.is(user, Builtin.Kind.ATOMIC)) {
        found.add(user);
      } else if (user.type().kind() == Type.Kind.POINTER && seen.add(user.id())) {
        found.addAll(accesses(unit, body, user.id(), seen));
      }
    }
    return found;
  }

  private static KernelLaunch.Type typeOf(Type type) {
    return Stream.of(KernelLaunch.Type.values())
        .filter(each ->
            !each.isUnsigned()
                && each.isFloating() == (type.kind() == Type.Kind.REAL)
                && each.bits() >= type.bits())
        .findFirst()
        .orElseThrow();
  }

  private static String text(KernelLaunch launch, List<Signature.Field> fields) {
    var text = new StringBuilder("[[launch]]\n");
    text.append("kernel = ").append(Json.MAPPER.writeValueAsString(launch.kernel())).append('\n');
    text.append("grid = ")
        .append(launch.grid())
        .append("\nblock = ")
        .append(launch.block())
        .append('\n');
    text.append(launch.sharedBytes() == 0 ? "" : "shared = " + launch.sharedBytes() + "\n")
        .append("args = [\n");
    for (int i = 0; i < fields.size(); i++) {
      text.append("    { ")
          .append(keys(launch.args().get(i)))
          .append(" },  # ")
          .append(fields.get(i).name().replaceAll("\\p{Cntrl}", " "))
          .append('\n');
    }
    return text.append("]\n").toString();
  }

  private static String keys(KernelLaunch.Argument argument) {
    String type = argument.type().label();
    return switch (argument) {
      case KernelLaunch.IntegerScalar integer -> type + " = " + integer.value();
      case KernelLaunch.FloatingScalar real -> type + " = " + real.value();
      case KernelLaunch.Buffer buffer ->
          "buffer = \""
              + type
              + "\", count = "
              + buffer.count()
              + switch (buffer) {
                case KernelLaunch.FilledBuffer filled ->
                    filled.fill() == KernelLaunch.Fill.ZERO
                        ? ""
                        : ", fill = \"" + filled.fill().label() + "\"";
                case KernelLaunch.RangeBuffer(
                        var _,
                        var _,
                        var _,
                        KernelLaunch.IntegerScalar max) ->
                    ", fill = \"random\", min = 0, max = " + max.value();
                default -> throw new IllegalArgumentException("no draft has " + buffer);
              };
    };
  }
}
