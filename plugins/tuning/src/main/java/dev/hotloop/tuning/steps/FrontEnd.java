package dev.hotloop.tuning.steps;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Workshop;
import dev.hotloop.core.code.names.SymbolNames;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.toolchain.Tool;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The functions of one file before any pass has run.
 *
 * @param uses the symbols that each function's body names
 * @param bytes the size of the file's IR as text
 */
record FrontEnd(List<DefinedFunction> functions, Map<String, Set<String>> uses, long bytes) {
  static FrontEnd read(Workspace workspace, Workshop workshop, String file, Job job) {
    Path text = workshop.newFolder().resolve("front-end.ll");
    String bitcode = workshop.frontEnd(file, job).toString();
    Processes.run(
            workspace.toolchain().command(Tool.OPT, "-S", bitcode, "-o", text.toString()), job)
        .orFail(
            HotloopException.Kind.PROGRAM_FAILED,
            "opt could not print the IR of " + file + ".",
            "");
    try (BufferedReader lines = Files.newBufferedReader(text, StandardCharsets.ISO_8859_1)) {
      var found = new ArrayList<DefinedFunction>();
      var uses = new HashMap<String, Set<String>>();
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        Optional<String> symbol = FunctionText.definedBy(line);
        if (symbol.isPresent()) {
          List<String> body = lines.lines().takeWhile(each -> !each.equals("}")).toList();
          boolean own = !line.matches("define (linkonce|available_externally).*");
          found.add(
              new DefinedFunction(symbol.get(), "", new FunctionText(body).instructions(), own));
          uses.put(
              symbol.get(),
              body.stream().flatMap(FunctionText::symbolsIn).collect(Collectors.toSet()));
        }
      }
      return new FrontEnd(named(found, workspace, job), uses, Files.size(text));
    } catch (IOException e) {
      throw HotloopException.io("read " + text, e);
    }
  }

  /** Those that go by a linkage name or a readable one, which overloads share. */
  List<DefinedFunction> called(String name) {
    List<DefinedFunction> exact =
        functions.stream()
            .filter(it -> it.symbol().equals(name) || it.name().equals(name))
            .toList();
    Pattern loose = Pattern.compile("(.*::)?" + Pattern.quote(name) + "([(< ].*)?");
    return exact.isEmpty()
        ? functions.stream().filter(it -> loose.matcher(it.name()).matches()).toList()
        : exact;
  }

  Optional<DefinedFunction> largest() {
    return functions.stream()
        .max(
            Comparator.comparing(DefinedFunction::own)
                .thenComparingInt(DefinedFunction::instructions));
  }

  List<DefinedFunction> callersOf(DefinedFunction callee) {
    return functions.stream()
        .filter(it ->
            !it.equals(callee)
                && uses.getOrDefault(it.symbol(), Set.of()).contains(callee.symbol()))
        .toList();
  }

  private static List<DefinedFunction> named(
      List<DefinedFunction> found, Workspace workspace, Job job) {
    var symbols = new SymbolNames(workspace.toolchain(), workspace.project().stateDirectory());
    symbols.learn(found.stream().map(DefinedFunction::symbol).toList(), job);
    Iterator<String> names =
        symbols
            .distinctNames(
                found.stream().map(it -> new SymbolNames.Definition(it.symbol(), "")).toList())
            .iterator();
    return found.stream()
        .map(it -> new DefinedFunction(it.symbol(), names.next(), it.instructions(), it.own()))
        .toList();
  }
}
