package dev.hotloop.core.code.nest;

import dev.hotloop.core.code.worker.NativeRequest;
import dev.hotloop.core.code.worker.NativeWorker;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;

/** Reads the syntax of whole functions, for those who follow calls and take any loop. */
public final class FunctionReader {
  /** A function that a file defines. Its offsets are those of the file's bytes. */
  public record Function(Declaration declaration, List<Declaration> parameters, Syntax body)
      implements Serializable {
    public String name() {
      return declaration.name();
    }
  }

  private record Functions(List<Function> all) implements Serializable {}

  private FunctionReader() {}

  /** Leaves out templates, and what the file's line markers put in system headers. */
  public static List<Function> read(
      Path file, List<String> flags, Toolchain toolchain, NativeWorker worker, Job job) {
    List<String> arguments =
        toolchain.command(Tool.CLANG).with(flags).with("-w", "-Qunused-arguments").arguments();
    return worker
        .call(new Request(toolchain.libClang().toString(), file.toString(), arguments), job)
        .all();
  }

  private record Request(String library, String file, List<String> arguments)
      implements NativeRequest<Functions> {
    @Override
    public String action() {
      return "read the functions of " + file;
    }

    @Override
    public Functions run() {
      try (var unit = new TranslationUnit(LibClang.load(library), file, arguments)) {
        return new Functions(new SyntaxReader(unit).definitions());
      }
    }
  }
}
