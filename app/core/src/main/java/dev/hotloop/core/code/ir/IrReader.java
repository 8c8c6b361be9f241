package dev.hotloop.core.code.ir;

import dev.hotloop.core.code.Listing;
import dev.hotloop.core.code.Origin;
import dev.hotloop.core.code.names.Origins;
import dev.hotloop.core.code.names.SourcePaths;
import dev.hotloop.core.code.names.SymbolNames;
import dev.hotloop.core.code.ssa.SsaFunction;
import dev.hotloop.core.code.ssa.SsaModule;
import dev.hotloop.core.code.worker.KeptAnswers;
import dev.hotloop.core.code.worker.NativeWorker;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads IR, as text or bitcode, through libLLVM in the native worker. Thread-safe. */
public final class IrReader {
  /**
   * What the front end says of a unit's loops.
   *
   * @param functions the short names of all functions that it describes, with or without a loop
   */
  public record FrontEnd(List<WrittenLoop> loops, Set<String> functions) {}

  /** The parts of an {@link IrModule} that are shown. */
  public record Text(Listing listing, Map<String, String> files) {}

  /**
   * A module to be run or analysed in depth.
   *
   * @param outline the same instructions in the same order, with their lines and origins
   * @param names each function and variable as the source names it, with template arguments
   */
  public record Exact(SsaModule code, IrModule outline, Map<String, String> names) {}

  private final Project project;
  private final Toolchain toolchain;
  private final NativeWorker worker;
  private final KeptAnswers kept;

  public IrReader(Project project, Toolchain toolchain, NativeWorker worker) {
    this.project = project;
    this.toolchain = toolchain;
    this.worker = worker;
    this.kept = new KeptAnswers(project, worker);
  }

  /** Reads a module, and names its listing after the source file. */
  public IrModule module(Path file, Path source, Job job) {
    return read(
        worker.call(new ModuleRequest(library(), file.toString(), true, null), job), source, job);
  }

  /**
   * Reads only as much of a module as its listing needs. Given symbols, other functions are only
   * declared.
   */
  public Text text(Path file, Path source, @Nullable Set<String> only, Job job) {
    var request = new ModuleRequest(library(), file.toString(), false, only);
    IrModule outline = read(kept.call(request, file, ModuleRequest.Parsed.class, job), source, job);
    return new Text(outline.listing(), outline.files());
  }

  public Exact exact(Path file, Path source, Job job) {
    SsaRequest.Read read = worker.call(new SsaRequest(library(), file.toString()), job);
    Set<String> symbols =
        Stream.concat(
                read.code().functions().stream().map(SsaFunction::symbol),
                read.code().variables().stream().map(SsaModule.Variable::symbol))
            .collect(Collectors.toSet());
    SymbolNames names = learn(symbols, job);
    return new Exact(
        read.code(),
        read(read.outline(), source, job),
        symbols.stream()
            .collect(Collectors.toUnmodifiableMap(symbol -> symbol, names::instanceName)));
  }

  private IrModule read(ModuleRequest.Parsed parsed, Path source, Job job) {
    var symbols = new HashSet<String>();
    var definitions = new ArrayList<SymbolNames.Definition>();
    for (ModuleRequest.Definition function : parsed.functions()) {
      symbols.add(function.symbol());
      definitions.add(new SymbolNames.Definition(function.symbol(), ""));
      function.start().forEach(site -> symbols.add(site.symbol()));
      function.blocks().stream()
          .flatMap(List::stream)
          .forEach(instruction -> instruction.chain().forEach(site -> symbols.add(site.symbol())));
    }
    SymbolNames names = learn(symbols, job);
    List<String> distinct = names.distinctNames(definitions);
    var paths = new SourcePaths(project.root());
    var layout = new IrLayout(parsed.text(), new Origins(names, paths));
    var functions = new ArrayList<IrFunction>();
    for (ModuleRequest.Definition function : parsed.functions()) {
      functions.add(layout.add(function, distinct.get(functions.size())));
    }
    var files = new HashMap<String, String>();
    parsed.files().forEach((name, path) -> files.put(name, paths.resolve(path)));
    return new IrModule(
        List.copyOf(functions), layout.finish(source.toString()), Map.copyOf(files));
  }

  /** Reads the loops out of IR that no pass has touched. */
  public FrontEnd frontEnd(Path file, Job job) {
    LoopsRequest.Found found =
        kept.call(
            new LoopsRequest(library(), file.toString()), file, LoopsRequest.Found.class, job);
    var symbols = new HashSet<>(found.symbols());
    found.loops().forEach(loop -> symbols.add(loop.start().symbol()));
    SymbolNames names = learn(symbols, job);
    var origins = new Origins(names, new SourcePaths(project.root()));
    var loops = new ArrayList<WrittenLoop>();
    for (LoopsRequest.Extent loop : found.loops()) {
      Origin.Frame start = origins.frame(loop.start());
      loops.add(
          new WrittenLoop(
              start.function(),
              start.location(),
              origins.frame(loop.end()).location(),
              loop.runOnce().stream()
                  .map(site -> origins.frame(site).location())
                  .collect(Collectors.toUnmodifiableSet())));
    }
    return new FrontEnd(
        List.copyOf(loops),
        symbols.stream().map(names::sourceName).collect(Collectors.toUnmodifiableSet()));
  }

  private SymbolNames learn(Set<String> symbols, Job job) {
    var names = new SymbolNames(toolchain, project.stateDirectory());
    names.learn(symbols, job);
    return names;
  }

  private String library() {
    return toolchain.libLlvm().toString();
  }
}
