package dev.hotloop.core.build;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.FolderCache;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Turns a unit's plan into its object file, its assembly and its IR. */
final class UnitCompiler {
  private static final Duration PASS_LIMIT = Duration.ofMinutes(2);
  private static final String REMARK_PASSES =
      "loop-vectorize|slp-vectorizer|loop-unroll|inline|licm|loop-idiom|loop-delete|loop-interchange|loop-distribute|polly.*";
  private static final String OBJECT = "unit.o";
  private static final String ASSEMBLY = "unit.s";
  private static final String FRONT_END = "front-end.bc";
  private static final String OPTIMIZED = "optimized.bc";
  private static final String REMARKS = "remarks.yaml";

  private final Project project;
  private final Toolchain toolchain;

  UnitCompiler(Project project, Toolchain toolchain) {
    this.project = project;
    this.toolchain = toolchain;
  }

  Path object(UnitPlan plan, Job job) {
    return new FolderCache(project, "objects")
        .get(
            plan.key(),
            folder -> {
              String object = folder.resolve(OBJECT).toString();
              if (plan.compiler().isClang()) {
                generate(plan, folder, job, "-c", "-o", object);
              } else {
                MirrorCompile.run(plan, project, object, job);
              }
            })
        .resolve(OBJECT);
  }

  /** What clang would have put into the object, as text in AT&amp;T syntax. */
  Path assembly(UnitPlan plan, Job job) {
    return new FolderCache(project, "assembly")
        .get(
            plan.key(),
            folder ->
                generate(
                    plan,
                    folder,
                    job,
                    "-S",
                    "-fverbose-asm",
                    "-Xclang",
                    "-mllvm",
                    "-Xclang",
                    "-x86-asm-syntax=att",
                    "-o",
                    folder.resolve(ASSEMBLY).toString()))
        .resolve(ASSEMBLY);
  }

  /** Assembles an edited copy of a unit's assembly. */
  Path assemble(UnitPlan plan, Path text, Path object, Job job) {
    Command command =
        plan.compiler()
            .in(plan.unit().directory())
            .with(plan.flags().stream().filter(flag -> !flag.startsWith("-masm=")).toList())
            .with("-g0", "-c", "-x", "assembler", text.toString(), "-o", object.toString());
    Processes.run(command, job)
        .orFail(
            HotloopException.Kind.PROGRAM_FAILED,
            "The assembly of " + name(plan) + " could not be assembled.",
            "");
    return object;
  }

  private void generate(UnitPlan plan, Path folder, Job job, String... output) {
    if (isSplit(plan)) {
      BuildFailures.requireGenerated(
          Processes.run(codeGenerator(plan, ir(plan, job).optimized()).with(output), job),
          name(plan));
    } else {
      clang(plan, folder, job, output);
    }
  }

  /** Through clang, not llc, so that the code generator's settings are the plain call's. */
  static Command codeGenerator(UnitPlan plan, Path optimized) {
    return plan.compiler()
        .in(plan.unit().directory())
        .with(plan.flags())
        .with(UnitFlags.asLlvmFlags(plan.optimization().codegenOptions()))
        .with("-Xclang", "-disable-llvm-passes", "-x", "ir", optimized.toString());
  }

  UnitIr ir(UnitPlan plan, Job job) {
    Path made =
        new FolderCache(project, "ir")
            .get(
                plan.key(),
                folder -> {
                  Path frontEnd = folder.resolve(FRONT_END);
                  Path optimized = folder.resolve(OPTIMIZED);
                  Path remarks = folder.resolve(REMARKS);
                  frontEnd(plan, frontEnd, job);
                  if (isSplit(plan)) {
                    Command opt = opt(plan, frontEnd, optimized, remarks, REMARK_PASSES);
                    BuildFailures.requireOptimized(
                        Processes.run(opt.in(folder).limitedTo(PASS_LIMIT), job), name(plan));
                  } else {
                    plainIr(plan, optimized, remarks, REMARK_PASSES, job);
                  }
                });
    Path remarks = made.resolve(REMARKS);
    return new UnitIr(
        plan.unit().source(),
        made.resolve(FRONT_END),
        made.resolve(OPTIMIZED),
        Files.exists(remarks) ? remarks : null);
  }

  void frontEnd(UnitPlan plan, Path output, Job job) {
    // Passes visit uses in order, so the order must survive the trip through a file.
    clang(
        plan,
        output.resolveSibling(""),
        job,
        "-c",
        "-emit-llvm",
        "-fno-discard-value-names",
        "-Xclang",
        "-disable-llvm-passes",
        "-Xclang",
        "-emit-llvm-uselists",
        "-o",
        output.toString());
  }

  Command opt(UnitPlan plan, Path frontEnd, Path output, Path remarks, String remarkPasses) {
    return toolchain
        .command(Tool.OPT, "-passes=" + plan.optimization().passes(), "-preserve-bc-uselistorder")
        .with(UnitFlags.llvmOptions(plan.flags()))
        .with(plan.optimization().optOptions())
        .with(
            "-pass-remarks-output=" + remarks,
            "-pass-remarks-filter=" + remarkPasses,
            frontEnd.toString(),
            "-o",
            output.toString());
  }

  /** The IR that one plain call gives to the code generator. */
  void plainIr(UnitPlan plan, Path output, Path remarks, String remarkPasses, Job job) {
    clang(
        plan,
        output.resolveSibling(""),
        job,
        "-c",
        "-emit-llvm",
        "-fno-discard-value-names",
        "-fsave-optimization-record",
        "-foptimization-record-file=" + remarks,
        "-foptimization-record-passes=" + remarkPasses,
        "-o",
        output.toString());
  }

  static boolean hasIr(UnitPlan plan) {
    return plan.compiler().isClang() && plan.unit().language() != SourceUnit.Language.ASSEMBLY;
  }

  private static boolean isSplit(UnitPlan plan) {
    return plan.optimization().isPipeline() && hasIr(plan);
  }

  /** Reads the archived copies, so that an edit in the meantime cannot get into the cache. */
  void clang(UnitPlan plan, Path folder, Job job, String... output) {
    Command command = plan.compiler().in(plan.unit().directory()).with(plan.flags());
    if (!isSplit(plan)) {
      command =
          command
              .with(UnitFlags.asLlvmFlags(plan.optimization().optOptions()))
              .with(UnitFlags.asLlvmFlags(plan.optimization().codegenOptions()));
    }
    command =
        plan.unit().language() == SourceUnit.Language.IR
            ? command.with(IrInput.prepare(plan, project, toolchain, job).toString())
            : command.with(plan.pinned().clangFlags(folder)).with(plan.unit().source().toString());
    BuildFailures.requireCompiled(Processes.run(command.with(output), job), project, plan.unit());
  }

  private String name(UnitPlan plan) {
    return project.displayName(plan.unit().source().toString());
  }
}
