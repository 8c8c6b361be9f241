package dev.hotloop.cpi.count.callgrind;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.Listing;
import dev.hotloop.core.code.machine.MachineModule;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.cpi.count.Copies;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads and sums the files that callgrind writes, with neither names nor addresses compressed. */
final class Dumps {
  /**
   * Callgrind's name for all code outside a file's {@code .text}, such as its linkage stubs. Such
   * code goes by its address in the process, not in the file.
   */
  private static final String NO_FILE = "???";

  private static final String FOREIGN = "";

  private final List<MachineModule> modules;
  private final Copies copies;
  private final Map<String, String> moduleNames = new HashMap<>(Map.of(NO_FILE, NO_FILE));

  /** By command, then module. Valgrind lays out the processes of one command alike. */
  private final Map<String, Map<String, Trace>> layouts = new HashMap<>();

  Dumps(List<MachineModule> modules, Copies copies) {
    this.modules = modules;
    this.copies = copies;
  }

  /** Adds a file, and says whether it was whole. */
  boolean read(Path file) {
    try (var lines = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
      String command = "";
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (line.startsWith("cmd:") && command.isEmpty()) {
          command = line;
        } else if (line.startsWith("events: Ir")) {
          return readBody(
              lines,
              List.of(line.strip().split(" ", -1)),
              layouts.computeIfAbsent(command, _ -> new HashMap<>()));
        }
      }
      return false;
    } catch (IOException e) {
      throw HotloopException.io("read " + file, e);
    } catch (NumberFormatException | IndexOutOfBoundsException | InvalidPathException e) {
      return false;
    }
  }

  /** A line of a jump or call names its destination; the line after it starts with its source. */
  private boolean readBody(BufferedReader lines, List<String> columns, Map<String, Trace> traces)
      throws IOException {
    String module = FOREIGN;
    String called = null;
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      if (line.startsWith("totals:")) {
        return true;
      } else if (line.startsWith("ob=")) {
        module = moduleNames.computeIfAbsent(line.substring("ob=".length()), this::moduleIn);
      } else if (module.equals(FOREIGN)) {
        continue;
      }
      Trace trace = traces.computeIfAbsent(module, _ -> new Trace());
      if (line.startsWith("0x")) {
        String[] words = line.strip().split(" ", -1);
        for (int i = 1; i < words.length; i++) {
          if (!words[i].equals("0")) {
            trace.event(columns.get(i)).merge(address(line), Long.valueOf(words[i]), Long::sum);
          }
        }
      } else if (line.startsWith("cob=")) {
        called = moduleNames.computeIfAbsent(line.substring("cob=".length()), this::moduleIn);
      } else if (line.startsWith("calls=")
          || line.startsWith("jump=")
          || line.startsWith("jcnd=")) {
        String[] words = line.split("[=/ ]", -1);
        long to = address(line.substring(line.indexOf("0x")));
        long from = address(Objects.requireNonNullElse(lines.readLine(), ""));
        var arc = new Trace.Arc(from, called == null ? module : called, to);
        trace.arcs().merge(arc, Long.valueOf(words[1]), Long::sum);
        called = null;
      }
    }
    return false;
  }

  private static long address(String line) {
    int end = line.indexOf(' ');
    return Long.parseUnsignedLong(line, 2, end < 0 ? line.length() : end, 16);
  }

  private String moduleIn(String file) {
    return modules.stream()
        .filter(module ->
            FileTrees.same(Path.of(file), module.file())
                || FileTrees.same(Path.of(file), copies.of(module.file())))
        .map(MachineModule::name)
        .findFirst()
        .orElse(FOREIGN);
  }

  /** All that was read of a module, by the addresses in its file. */
  Trace of(MachineModule module) {
    var sum = new Trace();
    for (Map<String, Trace> traces : layouts.values()) {
      Trace text = traces.get(module.name());
      if (text == null) {
        continue;
      }
      Long bias = bias(module, text);
      UnaryOperator<Trace.Arc> redirect =
          arc ->
              bias != null
                      && arc.module().equals(NO_FILE)
                      && module.functionAt(arc.to() - bias).isPresent()
                  ? new Trace.Arc(arc.from(), module.name(), arc.to() - bias)
                  : arc;
      sum.add(text, 0, _ -> true, redirect);
      if (bias != null) {
        sum.add(
            traces.getOrDefault(NO_FILE, new Trace()),
            bias,
            address -> module.functionAt(address).isPresent(),
            redirect);
      }
    }
    return sum;
  }

  /** Where the module was loaded, which any direct call of a linkage stub gives away. */
  private static @Nullable Long bias(MachineModule module, Trace text) {
    Set<Long> found =
        text.arcs().keySet().stream()
            .filter(arc -> arc.module().equals(NO_FILE))
            .flatMap(arc ->
                module
                    .functionAt(arc.from())
                    .flatMap(function -> function.instructionAt(arc.from()))
                    .filter(instruction -> instruction.target() != Listing.NO_ADDRESS)
                    .map(instruction -> arc.to() - instruction.target())
                    .stream())
            .collect(Collectors.toSet());
    return found.size() == 1 ? found.iterator().next() : null;
  }
}
