package dev.hotloop.core.code.ir;

import dev.hotloop.core.code.ssa.SsaDecoder;
import dev.hotloop.core.code.ssa.SsaModule;
import dev.hotloop.core.code.worker.NativeRequest;
import java.io.Serializable;

/** Asks the worker for a module's text, locations and exact instructions. */
record SsaRequest(String library, String file) implements NativeRequest<SsaRequest.Read> {
  record Read(ModuleRequest.Parsed outline, SsaModule code) implements Serializable {}

  @Override
  public String action() {
    return "read the IR in " + file;
  }

  @Override
  public Read run() {
    try (var module = OpenModule.parse(library, file)) {
      return new Read(ModuleRequest.parse(module, false), SsaDecoder.decode(module));
    }
  }
}
