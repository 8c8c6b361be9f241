package dev.hotloop.tuning.search;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Workshop;
import dev.hotloop.core.code.SourceLocation;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.Parallel;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.tuning.features.Hotness;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tells which file's object each profiled function came from. Its source location cannot: code in a
 * header belongs to whichever file compiled it.
 */
final class FunctionOwners {
  private static final Pattern FUNCTION =
      Pattern.compile("(\\p{XDigit}+) .{6}F \\S+\\s+\\p{XDigit}+ (?:\\.\\w+ )?(.+)");

  private record Place(String module, long address) {}

  private record Symbol(long address, String name) {}

  private final Toolchain toolchain;
  private final Workshop workshop;
  private final Job job;
  private final Map<Place, String> linked = new HashMap<>();
  private final Map<String, List<String>> definers = new HashMap<>();

  FunctionOwners(Toolchain toolchain, Build build, Workshop workshop, Job job) {
    this.toolchain = toolchain;
    this.workshop = workshop;
    this.job = job;
    for (Path module : build.modules()) {
      for (Symbol symbol : symbols(module)) {
        linked.put(new Place(module.getFileName().toString(), symbol.address()), symbol.name());
      }
    }
    List<String> files = workshop.files();
    List<List<Symbol>> defined =
        Parallel.map(files, file -> symbols(workshop.builtObject(file, job)));
    for (int at = 0; at < files.size(); at++) {
      for (Symbol symbol : defined.get(at)) {
        definers.computeIfAbsent(symbol.name(), _ -> new ArrayList<>()).add(files.get(at));
      }
    }
  }

  /** Each file's functions, with their shares of the whole program's time. */
  Map<String, Hotness> of(Profile profile) {
    var shares = new HashMap<String, Map<String, Double>>();
    for (Profile.FunctionCost function : profile.functions()) {
      String symbol = linked.get(new Place(function.module(), function.address()));
      if (symbol != null && function.cost().share() > 0) {
        owner(symbol, function.location())
            .ifPresent(file ->
                shares
                    .computeIfAbsent(file, _ -> new HashMap<>())
                    .merge(symbol, function.cost().share(), Double::sum));
      }
    }
    return shares.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, file -> new Hotness(file.getValue())));
  }

  /**
   * The location tells statics of one name apart, and stands in where objects hold only bitcode. Of
   * several copies of an inline function, the linker takes the first.
   */
  private Optional<String> owner(String symbol, @Nullable SourceLocation location) {
    List<String> defining = definers.getOrDefault(symbol, List.of());
    return (defining.isEmpty() ? workshop.files() : defining)
        .stream()
            .filter(file ->
                location != null && workshop.sourcesOf(file).contains(Path.of(location.file())))
            .findFirst()
            .or(() -> defining.stream().findFirst());
  }

  private List<Symbol> symbols(Path file) {
    return Processes.run(toolchain.command(Tool.OBJDUMP, "--syms", file.toString()), job)
        .stdout()
        .lines()
        .map(FUNCTION::matcher)
        .filter(Matcher::matches)
        .map(line -> new Symbol(Long.parseUnsignedLong(line.group(1), 16), line.group(2)))
        .toList();
  }
}
