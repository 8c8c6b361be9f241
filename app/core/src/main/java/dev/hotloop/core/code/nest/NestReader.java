package dev.hotloop.core.code.nest;

import dev.hotloop.core.code.worker.NativeRequest;
import dev.hotloop.core.code.worker.NativeWorker;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import java.util.List;
import java.util.Set;

/** Reads loop nests out of clang's syntax tree, with the project's own flags. */
public final class NestReader {
  private NestReader() {}

  public static FileNests read(SourceUnit unit, Toolchain toolchain, NativeWorker worker, Job job) {
    Tool driver = unit.language() == SourceUnit.Language.CXX ? Tool.CLANGXX : Tool.CLANG;
    List<String> arguments =
        toolchain
            .command(driver)
            .with(unit.flags())
            .with("-w", "-Qunused-arguments", "-working-directory", unit.directory().toString())
            .arguments();
    return worker.call(
        new Request(toolchain.libClang().toString(), unit.source().toString(), arguments), job);
  }

  private record Request(String library, String file, List<String> arguments)
      implements NativeRequest<FileNests> {
    @Override
    public String action() {
      return "read the loops of " + file;
    }

    @Override
    public FileNests run() {
      try (var unit = new TranslationUnit(LibClang.load(library), file, arguments)) {
        var reader = new SyntaxReader(unit);
        var finder = new NestFinder(reader.source());
        reader.functions().forEach(finder::search);
        return new FileNests(
            file, unit.text(), finder.nests(), finder.refusals(), target(reader.source().macros()));
      }
    }

    private FileNests.Target target(Set<String> macros) {
      boolean widest = macros.contains("__AVX512F__");
      return new FileNests.Target(
          widest ? 64 : macros.contains("__AVX__") ? 32 : 16,
          widest || macros.contains("__aarch64__") ? 32 : 16,
          arguments.lastIndexOf("-fno-strict-aliasing")
              <= arguments.lastIndexOf("-fstrict-aliasing"),
          macros.contains("_OPENMP"));
    }
  }
}
