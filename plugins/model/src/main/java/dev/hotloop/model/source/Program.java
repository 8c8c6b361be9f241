package dev.hotloop.model.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.nest.Declaration;
import dev.hotloop.core.code.nest.FunctionReader;
import dev.hotloop.core.code.nest.Syntax;
import dev.hotloop.core.code.worker.NativeWorker;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.core.job.Parallel;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.core.text.Digest;
import dev.hotloop.core.text.Spelling;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The functions of a project's C and C++ files. */
public final class Program {
  private static final int MOST_UNITS = 200;

  /** A function, and the file that it is in. */
  public record Routine(SourceFile file, FunctionReader.Function code) {
    public String name() {
      return new String(code.name().getBytes(ISO_8859_1), UTF_8);
    }

    public Place place() {
      return file.place(code.body());
    }
  }

  private final List<SourceFile> files;
  private final List<Routine> routines = new ArrayList<>();

  private Program(List<SourceFile> files) {
    this.files = files;
  }

  public static List<SourceUnit> units(Project project) {
    return project.build().units().stream()
        .filter(unit ->
            unit.language() == SourceUnit.Language.C || unit.language() == SourceUnit.Language.CXX)
        .toList();
  }

  public static Program read(Project project, Toolchain toolchain, Job job) {
    List<SourceUnit> units = units(project);
    if (units.isEmpty() || units.size() > MOST_UNITS) {
      throw HotloopException.badInput(
          project.name()
              + (units.isEmpty()
                  ? " has no C or C++ source."
                  : " has more than " + MOST_UNITS + " source files."),
          "Open a .pam model, or a project of the C files that the function needs.");
    }
    job.progress("Reading the sources");
    try (Scratch scratch = Scratch.in(project.stateDirectory());
        var worker = new NativeWorker();
        var _ = MachineLock.working(job)) {
      worker.startEarly();
      var program =
          new Program(
              Parallel.map(
                  units,
                  unit ->
                      SourceFile.preprocess(
                          unit, toolchain, scratch.resolve(units.indexOf(unit) + ".i"), job)));
      for (SourceFile file : program.files) {
        Path marked = scratch.resolve(program.files.indexOf(file) + file.ending());
        FileTrees.writeWhole(marked, file.text().getBytes(ISO_8859_1));
        try {
          FunctionReader.read(marked, file.laterFlags(), toolchain, worker, job)
              .forEach(code -> program.routines.add(new Routine(file, code)));
        } catch (HotloopException e) {
          // The compiler's own message has the user's lines.
          Processes.run(
                  SourceFile.compiler(file.unit(), toolchain)
                      .with("-fsyntax-only", file.unit().source().toString()),
                  job)
              .orFail(
                  HotloopException.Kind.PROGRAM_FAILED,
                  file.unit().source().getFileName() + " does not compile.",
                  "Mend the first error, or give the flags that the file needs in hotloop.toml.");
          throw e;
        }
      }
      return program;
    }
  }

  public List<SourceFile> files() {
    return files;
  }

  /** Changes whenever a source, a header or a flag does. */
  public String digest() {
    var digest = new Digest();
    files.forEach(file -> digest.add(file.text()).addAll(file.unit().flags()));
    return digest.hex();
  }

  /** The function that a call names, in its own file or else by its name in another. */
  List<Routine> callees(Syntax call) {
    if (!call.refersToSomething()) {
      return List.of();
    }
    Declaration wanted = call.declaration();
    return routines.stream()
        .filter(routine -> routine.code().declaration().equals(wanted))
        .findFirst()
        .map(List::of)
        .orElseGet(() ->
            distinct(routine ->
                routine.code().name().equals(wanted.name())
                    && routine.code().declaration().type().equals(wanted.type())));
  }

  private Optional<Routine> callee(Syntax call) {
    return callees(call).stream().findFirst();
  }

  /** A header's function counts once, however many files include it. */
  private List<Routine> distinct(Predicate<Routine> wanted) {
    var places = new HashSet<Place>();
    return routines.stream().filter(wanted).filter(each -> places.add(each.place())).toList();
  }

  /** Its name, and its line too if another function has that name. */
  public String label(Routine routine) {
    return distinct(other -> other.code().name().equals(routine.code().name())).size() > 1
        ? routine.name() + ":" + routine.place().line()
        : routine.name();
  }

  /** The nodes of some code, and of all the functions that it calls. */
  List<Syntax> reach(Syntax code) {
    var nodes = new ArrayList<>(code.all().toList());
    var seen = new HashSet<Routine>();
    for (int i = 0; i < nodes.size(); i++) {
      if (nodes.get(i).is(Syntax.Kind.CALL)) {
        callee(nodes.get(i))
            .filter(seen::add)
            .ifPresent(routine -> nodes.addAll(routine.code().body().all().toList()));
      }
    }
    return nodes;
  }

  static boolean isMark(Syntax node) {
    return node.is(Syntax.Kind.CALL)
        && node.refersToSomething()
        && node.declaration().name().equals(SourceFile.MARK);
  }

  /** Those with a loop, the likeliest first: with OpenMP, not main, and called by no other. */
  public List<Routine> candidates() {
    Map<Routine, List<Syntax>> reached =
        routines.stream()
            .collect(Collectors.toMap(routine -> routine, routine -> reach(routine.code().body())));
    Function<Routine, List<Syntax>> nodes = routine -> requireNonNull(reached.get(routine));
    Set<Routine> called =
        routines.stream()
            .filter(routine -> !routine.name().equals("main"))
            .flatMap(routine ->
                routine
                    .code()
                    .body()
                    .all()
                    .filter(node -> node.is(Syntax.Kind.CALL))
                    .flatMap(call -> callee(call).filter(other -> !other.equals(routine)).stream()))
            .collect(Collectors.toSet());
    Map<Routine, Long> depth =
        routines.stream()
            .collect(
                Collectors.toMap(
                    routine -> routine,
                    routine ->
                        nodes.apply(routine).stream()
                            .filter(Program::isLoop)
                            .mapToLong(loop -> 1 + loop.ancestors().filter(Program::isLoop).count())
                            .max()
                            .orElse(0)));
    return routines.stream()
        .filter(routine -> requireNonNull(depth.get(routine)) > 0)
        .sorted(
            Comparator.comparing(
                    (Routine routine) -> nodes.apply(routine).stream().noneMatch(Program::isMark))
                .thenComparing(routine -> routine.name().equals("main"))
                .thenComparing(called::contains)
                .thenComparingLong(routine -> -requireNonNull(depth.get(routine))))
        .toList();
  }

  static boolean isLoop(Syntax node) {
    return node.is(Syntax.Kind.FOR) || node.is(Syntax.Kind.WHILE);
  }

  /** By its name or its {@link #label}. */
  public Routine named(String name) {
    String plain = name.replaceFirst(".*::", "");
    List<Routine> all =
        distinct(routine ->
            routine.name().equals(plain)
                || plain.equals(routine.name() + ":" + routine.place().line()));
    List<String> labels = all.stream().map(this::label).distinct().toList();
    if (labels.size() > 1) {
      throw HotloopException.badInput(
          "Several functions are named " + plain + ".",
          "Add the line where its body starts: " + String.join(" or ", labels) + ".");
    }
    return all.stream()
        .findFirst()
        .orElseThrow(() ->
            HotloopException.badInput(
                "The project defines no function " + name + ".",
                Spelling.nearest(name, routines.stream().map(Routine::name).toList())
                        .map(near -> "Did you mean " + near + "? ")
                        .orElse("")
                    + "Templates are not read."));
  }
}
