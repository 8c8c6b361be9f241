package dev.hotloop.core.build;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.text.Digest;
import dev.hotloop.core.text.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Builds many optimisations of a build's files, a step at a time, so that a search can stop after
 * any step. The front end runs once per file. Nothing enters the cache, and there is no debug data,
 * so equal code gives equal files. The caller holds the {@link MachineLock}. Thread-safe.
 */
public final class Workshop implements AutoCloseable {
  private static final String REMARK_PASSES =
      "loop-vectorize|slp-vectorizer|loop-unroll.*|loop-interchange|loop-distribute|inline|polly.*";
  private static final Path PRLIMIT = Path.of("/usr/bin/prlimit");
  private static final long MEMORY_LIMIT = 6L << 30;

  /**
   * One file after its passes.
   *
   * @param file relative to the project's root, as a recipe names it
   * @param folder holds this draft's files; the caller deletes it
   * @param digest of the IR and the code generator's options, which together decide the object
   */
  public record Draft(String file, Optimization optimization, Path folder, String digest) {
    public Path bitcode() {
      return folder.resolve("optimized.bc");
    }

    /** LLVM's optimisation record, in YAML. */
    public Path remarks() {
      return folder.resolve("remarks.yaml");
    }

    public Path object() {
      return folder.resolve("unit.o");
    }
  }

  private final Project project;
  private final Build build;
  private final Map<String, UnitPlan> plans = new LinkedHashMap<>();
  private final UnitCompiler compiler;
  private final Linker linker;
  private final Scratch scratch;
  private final Map<String, Path> frontEnds = new ConcurrentHashMap<>();

  private @Nullable DirectLink directLink;

  Workshop(Project project, Build build, List<UnitPlan> all, UnitCompiler compiler, Linker linker) {
    this.project = project;
    this.build = build;
    this.compiler = compiler;
    this.linker = linker;
    all.stream().filter(UnitCompiler::hasIr).forEach(plan -> plans.putIfAbsent(name(plan), plan));
    scratch = Scratch.in(project.stateDirectory());
  }

  /** The files that passes can run on, as a recipe names them. */
  public List<String> files() {
    return List.copyOf(plans.keySet());
  }

  /** A file's source, then the headers that it reads. */
  public List<Path> sourcesOf(String file) {
    return plan(file, Optimization.AS_CONFIGURED).files().stream()
        .map(Build.SourceFile::path)
        .toList();
  }

  /** A file's object in the build. */
  public Path builtObject(String file, Job job) {
    return compiler.object(planOf(file), job);
  }

  /** A new folder that is deleted with the workshop, if not before. */
  public Path newFolder() {
    try {
      return Files.createTempDirectory(scratch.directory(), "");
    } catch (IOException e) {
      throw HotloopException.io("create a folder in " + scratch.directory(), e);
    }
  }

  /** A file's IR before any pass has run. */
  public Path frontEnd(String file, Job job) {
    return frontEnds.computeIfAbsent(
        file,
        _ -> {
          Path bitcode = newFolder().resolve("front-end.bc");
          compiler.frontEnd(plan(file, Optimization.of("verify")), bitcode, job);
          return bitcode;
        });
  }

  /**
   * Runs the passes.
   *
   * @throws HotloopException if one is rejected, aborts, or takes longer than the limit
   */
  public Draft optimize(String file, Optimization optimization, Duration limit, Job job) {
    UnitPlan plan = plan(file, optimization);
    var draft = new Draft(file, optimization, newFolder(), "");
    try {
      if (optimization.isPipeline()) {
        Command opt =
            compiler.opt(
                plan, frontEnd(file, job), draft.bitcode(), draft.remarks(), REMARK_PASSES);
        BuildFailures.requireOptimized(confined(opt.in(draft.folder()), limit, job), file);
      } else {
        compiler.plainIr(plan, draft.bitcode(), draft.remarks(), REMARK_PASSES, job);
      }
    } catch (RuntimeException e) {
      FileTrees.delete(draft.folder());
      throw e;
    }
    var digest = new Digest().addContent(draft.bitcode()).addAll(optimization.codegenOptions());
    // A level sets the code generator too, and a plain call hands it the optimiser's options.
    digest.add(optimization.isPipeline() ? "" : optimization.toString());
    return new Draft(file, optimization, draft.folder(), digest.hex());
  }

  /** The call that runs a pipeline as {@link #optimize} does, for a caller that watches it. */
  public Command optCommand(String file, Optimization pipeline, Duration limit, Job job) {
    var draft = new Draft(file, pipeline, newFolder(), "");
    Command opt =
        compiler.opt(
            plan(file, pipeline),
            frontEnd(file, job),
            draft.bitcode(),
            draft.remarks(),
            REMARK_PASSES);
    return confine(opt.in(draft.folder()), limit);
  }

  /** Makes the draft's object, and returns its digest. */
  public String generate(Draft draft, Duration limit, Job job) {
    UnitPlan plan = plan(draft.file(), draft.optimization());
    String object = draft.object().toString();
    if (draft.optimization().isPipeline()) {
      Command generate =
          UnitCompiler.codeGenerator(plan, draft.bitcode())
              .with("-fno-crash-diagnostics", "-c", "-o", object);
      BuildFailures.requireGenerated(confined(generate, limit, job), draft.file());
    } else {
      compiler.clang(plan, draft.folder(), job, "-c", "-o", object);
    }
    return new Digest().addContent(draft.object()).hex();
  }

  /** Links the program in a folder, with these generated drafts in place of the build's objects. */
  public Path link(List<Draft> drafts, Path folder, Job job) {
    var replaced = new HashMap<Path, Path>();
    drafts.forEach(draft -> replaced.put(builtObject(draft.file(), job), draft.object()));
    Path executable = folder.resolve(build.executable().getFileName());
    if (!directLink(job).run(replaced, executable, job)) {
      linker.link(
          plan -> {
            Path built = compiler.object(plan, job);
            return replaced.getOrDefault(built, built);
          },
          folder,
          job);
    }
    return executable;
  }

  private synchronized DirectLink directLink(Job job) {
    if (directLink == null) {
      directLink =
          linker
              .onlyCall(plan -> compiler.object(plan, job), scratch.directory())
              .map(driver -> DirectLink.behind(driver, job))
              .orElse(DirectLink.NONE);
    }
    return directLink;
  }

  @Override
  public void close() {
    scratch.close();
  }

  /** An odd list can run away in time or memory, and its stack trace takes long to symbolise. */
  private static ProcessResult confined(Command command, Duration limit, Job job) {
    return Processes.run(confine(command, limit), job);
  }

  private static Command confine(Command command, Duration limit) {
    Command limited = command.limitedTo(limit).setting(Map.of("LLVM_DISABLE_SYMBOLIZATION", "1"));
    return Files.isExecutable(PRLIMIT)
        ? limited.under(PRLIMIT.toString(), "--data=" + MEMORY_LIMIT, "--core=0", "--")
        : limited;
  }

  private UnitPlan plan(String file, Optimization optimization) {
    UnitPlan base = planOf(file);
    var flags = new ArrayList<>(UnitFlags.of(base.unit().flags(), optimization, base.compiler()));
    flags.add("-g0");
    return new UnitPlan(
        base.unit(), base.compiler(), flags, optimization, base.files(), base.key());
  }

  private UnitPlan planOf(String file) {
    UnitPlan plan = plans.get(file);
    if (plan == null) {
      throw HotloopException.badInput(
          "The project does not compile " + file + " with clang.",
          Spelling.nearest(file, files()).map(near -> "Did you mean " + near + "?").orElse(""));
    }
    return plan;
  }

  private String name(UnitPlan plan) {
    return project.root().relativize(plan.unit().source()).toString();
  }
}
