package dev.hotloop.core.project;

import dev.hotloop.core.project.KernelLaunch.Argument;
import dev.hotloop.core.project.KernelLaunch.Fill;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads a project file's {@code [[launch]]} tables. */
final class LaunchTables {
  private static final List<KernelLaunch.Type> TYPES = List.of(KernelLaunch.Type.values());
  private static final List<String> BUFFER_KEYS =
      List.of("buffer", "count", "fill", "min", "max", "values", "file");
  private static final int MOST_SHARED_BYTES = 1 << 18;
  private static final String ARGUMENT_FORMS =
      "Write each argument as { i32 = 200 } or { buffer = \"f32\", count = 256 }.";

  private LaunchTables() {}

  static KernelLaunch read(TomlSection launch, Path root) {
    launch.allowing(ProjectKeys.LAUNCH).require("kernel", "\"scale\"");
    return new KernelLaunch(
        launch.name("kernel"),
        extents(launch, "grid"),
        extents(launch, "block"),
        launch.sections("args", ARGUMENT_FORMS).stream()
            .map(argument -> argument(argument, root))
            .toList(),
        launch.has("shared") ? (int) launch.integer("shared", 0, MOST_SHARED_BYTES) : 0,
        symbols(launch.section("symbols"), root),
        launch.has("limit")
            ? launch.integer("limit", 1, Long.MAX_VALUE)
            : KernelLaunch.DEFAULT_LIMIT);
  }

  private static Map<String, Argument> symbols(TomlSection symbols, Path root) {
    var contents = new LinkedHashMap<String, Argument>();
    symbols.keys().forEach(name -> contents.put(name, argument(symbols.section(name), root)));
    return Collections.unmodifiableMap(contents);
  }

  private static List<Integer> extents(TomlSection launch, String key) {
    launch.require(key, "[64]");
    String advice = "Give one to three sizes, as in " + key + " = [16, 16].";
    List<Object> sizes = launch.list(key, "a list of sizes", advice);
    if (sizes.isEmpty() || sizes.size() > 3) {
      throw launch.place(key).failure("It has " + sizes.size() + " dimensions.", advice);
    }
    return sizes.stream()
        .map(size -> (int) TomlSection.asInteger(launch.place(key), size, 1, Integer.MAX_VALUE))
        .toList();
  }

  private static Argument argument(TomlSection argument, Path root) {
    if (argument.has("buffer")) {
      return buffer(argument.allowing(BUFFER_KEYS), root);
    }
    argument.allowing(
        Stream.concat(TYPES.stream().map(KernelLaunch.Type::label), BUFFER_KEYS.stream()).toList());
    List<KernelLaunch.Type> types =
        TYPES.stream().filter(type -> argument.has(type.label())).toList();
    if (types.size() != 1 || argument.keys().size() != 1) {
      throw argument.place().failure("An argument is one scalar or one buffer.", ARGUMENT_FORMS);
    }
    KernelLaunch.Type type = types.getFirst();
    return scalar(argument, type.label(), type);
  }

  private static KernelLaunch.Scalar scalar(
      TomlSection section, String key, KernelLaunch.Type type) {
    return type.isFloating()
        ? new KernelLaunch.FloatingScalar(type, section.number(key))
        : new KernelLaunch.IntegerScalar(type, section.integer(key, least(type), type.most()));
  }

  private static long least(KernelLaunch.Type type) {
    return type.isUnsigned() ? 0 : -type.most() - 1;
  }

  private static Argument listed(TomlSection buffer, KernelLaunch.Type type) {
    String advice = "List numbers, as in values = [1, 2, 3].";
    var values = new ArrayList<KernelLaunch.Scalar>();
    for (Object value : buffer.list("values", "a list of numbers", advice)) {
      Place place = buffer.place("values", values.size());
      values.add(
          type.isFloating() && value instanceof Number number
              ? new KernelLaunch.FloatingScalar(type, number.doubleValue())
              : new KernelLaunch.IntegerScalar(
                  type, TomlSection.asInteger(place, value, least(type), type.most())));
    }
    long count = buffer.has("count") ? count(buffer) : values.size();
    if (values.isEmpty() || values.size() > count) {
      throw buffer
          .place("values")
          .failure("It lists " + values.size() + " values for " + count + " elements.", advice);
    }
    return new KernelLaunch.ListedBuffer(type, count, List.copyOf(values));
  }

  private static Argument ranged(TomlSection buffer, KernelLaunch.Type type) {
    buffer.require("min", "0");
    buffer.require("max", "100");
    double span = buffer.number("max") - buffer.number("min");
    if (!(span >= 0) || Double.isInfinite(span)) {
      throw buffer.place("max").failure("It is not a finite range.", "Make max at least min.");
    }
    return new KernelLaunch.RangeBuffer(
        type, count(buffer), scalar(buffer, "min", type), scalar(buffer, "max", type));
  }

  private static Argument buffer(TomlSection buffer, Path root) {
    KernelLaunch.Type type = buffer.oneOf("buffer", TYPES, KernelLaunch.Type::label);
    buffer.atMostOne("fill", "file", "values");
    Fill fill =
        buffer.has("fill") ? buffer.oneOf("fill", List.of(Fill.values()), Fill::label) : Fill.ZERO;
    boolean ranged = buffer.has("min") || buffer.has("max");
    if (ranged && fill != Fill.RANDOM) {
      throw buffer.place().failure("min and max bound random values.", "Add fill = \"random\".");
    }
    if (buffer.has("values")) {
      return listed(buffer, type);
    }
    if (!buffer.has("file")) {
      buffer.require("count", "256");
      return ranged
          ? ranged(buffer, type)
          : new KernelLaunch.FilledBuffer(type, count(buffer), fill);
    }
    Path file = buffer.place("file").existingFile(root, buffer.name("file"));
    long held = file.toFile().length() / (type.bits() / Byte.SIZE);
    long count = buffer.has("count") ? count(buffer) : Math.max(1, held);
    if (held < count) {
      throw buffer
          .place("file")
          .failure(
              buffer.name("file")
                  + " holds "
                  + held
                  + " elements of "
                  + type.label()
                  + ", and the buffer needs "
                  + count
                  + ".",
              "The file holds raw elements. Lower count, or supply more.");
    }
    return new KernelLaunch.FileBuffer(type, count, file);
  }

  private static long count(TomlSection buffer) {
    return buffer.integer("count", 1, Long.MAX_VALUE / Long.BYTES);
  }
}
