package dev.hotloop.divergence.front;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.code.ir.OpenModule;
import dev.hotloop.core.code.worker.NativeLibrary;
import dev.hotloop.core.code.worker.NativeRequest;
import dev.hotloop.core.io.SourceText;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;

/**
 * Asks the worker to verify a file of IR, and for its text. IR without debug information gets some
 * that leads to its own lines, so that they outlast every pass. Those of bitcode are the lines that
 * {@code llvm-dis} prints.
 */
record PrintRequest(String library, String file) implements NativeRequest<String> {
  private static final int LANGUAGE_C = 1;
  private static final int LINE_TABLES_ONLY = 2;
  private static final int WARN_IF_DIFFERENT = 1;
  private static final String VERSION_FLAG = "Debug Info Version";

  @Override
  public String action() {
    return "read the IR in " + file;
  }

  @Override
  public String run() {
    try (var module = OpenModule.parse(library, file)) {
      if (module.namedMetadata("llvm.dbg.cu").length == 0) {
        int count =
            module.functions().stream()
                .mapToInt(function -> instructions(module, function).size())
                .sum();
        List<Integer> written =
            file.endsWith(".bc") ? List.of() : WrittenLines.of(SourceText.lines(Path.of(file)));
        locate(
            module,
            (written.size() == count ? written : WrittenLines.of(module.text().lines().toList()))
                .iterator());
      }
      return module.text();
    }
  }

  private static List<Long> instructions(OpenModule module, long function) {
    return module.blocks(function).stream()
        .flatMap(block -> module.instructions(block).stream())
        .toList();
  }

  private void locate(OpenModule module, Iterator<Integer> lines) {
    NativeLibrary llvm = module.llvm();
    long none = module.string("");
    long builder = llvm.call("LLVMCreateDIBuilder", module.handle());
    long source =
        llvm.call(
            "LLVMDIBuilderCreateFile",
            builder,
            module.string(file),
            file.getBytes(UTF_8).length,
            none,
            0);
    llvm.call(
        "LLVMDIBuilderCreateCompileUnit",
        builder,
        LANGUAGE_C,
        source,
        none,
        0,
        1,
        none,
        0,
        0,
        none,
        0,
        LINE_TABLES_ONLY,
        0,
        0,
        0,
        none,
        0,
        none,
        0);
    long type = llvm.call("LLVMDIBuilderCreateSubroutineType", builder, source, 0, 0, 0);
    for (long function : module.functions()) {
      long scope = 0;
      for (long instruction : instructions(module, function)) {
        int line = lines.hasNext() ? lines.next() : 0;
        if (scope == 0) {
          String symbol = module.symbol(function);
          int length = symbol.getBytes(UTF_8).length;
          scope =
              llvm.call(
                  "LLVMDIBuilderCreateFunction",
                  builder,
                  source,
                  module.string(symbol),
                  length,
                  module.string(symbol),
                  length,
                  source,
                  line,
                  type,
                  0,
                  1,
                  line,
                  0,
                  1);
          llvm.call("LLVMSetSubprogram", function, scope);
        }
        llvm.call(
            "LLVMInstructionSetDebugLoc",
            instruction,
            llvm.call("LLVMDIBuilderCreateDebugLocation", module.context(), line, 0, scope, 0));
      }
    }
    llvm.call("LLVMDIBuilderFinalize", builder);
    llvm.call("LLVMDisposeDIBuilder", builder);
    long flag = module.string(VERSION_FLAG);
    if (llvm.call("LLVMGetModuleFlag", module.handle(), flag, VERSION_FLAG.length()) == 0) {
      long version =
          llvm.call(
              "LLVMConstInt",
              llvm.call("LLVMInt32TypeInContext", module.context()),
              llvm.callInt("LLVMDebugMetadataVersion"),
              0);
      llvm.call(
          "LLVMAddModuleFlag",
          module.handle(),
          WARN_IF_DIFFERENT,
          flag,
          VERSION_FLAG.length(),
          llvm.call("LLVMValueAsMetadata", version));
    }
  }
}
