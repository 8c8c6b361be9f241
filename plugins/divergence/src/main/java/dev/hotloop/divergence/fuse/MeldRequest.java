package dev.hotloop.divergence.fuse;

import dev.hotloop.core.code.ir.OpenModule;
import dev.hotloop.core.code.ssa.SsaDecoder;
import dev.hotloop.core.code.ssa.SsaModule;
import dev.hotloop.core.code.worker.NativeRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/** Asks the worker to carry out plans that are apart from each other, and to write the result. */
record MeldRequest(String library, String file, String output, List<Plan> plans)
    implements NativeRequest<String> {
  @Override
  public String action() {
    return "fuse branches";
  }

  @Override
  public String run() {
    try (var module = OpenModule.parse(library, file);
        var editor = new Editor(module)) {
      SsaModule code = SsaDecoder.decode(module);
      var originals = new HashMap<Integer, Melder.Original>();
      for (Plan plan : plans) {
        Melder.Original original =
            originals.computeIfAbsent(plan.function(), index -> original(module, code, index));
        new Melder(module, editor, original, plan).meld();
      }
      editor.write(output);
      return output;
    }
  }

  private static Melder.Original original(OpenModule module, SsaModule code, int index) {
    long function = module.functions().get(index);
    List<Long> blocks = module.blocks(function);
    var values = new ArrayList<>(module.parameters(function));
    blocks.forEach(block -> values.addAll(module.instructions(block)));
    return new Melder.Original(code.functions().get(index), blocks, values);
  }
}
