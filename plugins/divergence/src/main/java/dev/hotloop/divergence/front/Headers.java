package dev.hotloop.divergence.front;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.FolderCache;
import dev.hotloop.core.io.Resources;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.text.Digest;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;

/** The headers that stand in for a toolkit's, unpacked into the project's cache. */
final class Headers {
  static final String CUDA = "cuda_runtime.h";
  static final String OPENCL = "hotloop/opencl.h";

  /** Matches the paths of these headers, and of the system's. */
  static final String PATTERN =
      ".*/\\.hotloop/cache/gpu-headers/.*|/usr/(include|lib)/.*|.*/lib/clang/\\d+/include/.*";

  private Headers() {}

  static Path folder(Project project) {
    var files = new LinkedHashMap<String, String>();
    files.put(OPENCL, Resources.text(Headers.class, "opencl.h"));
    // A name that ends in "=" is a header whose contents cuda_runtime.h already has.
    Resources.text(Headers.class, "cuda.list")
        .lines()
        .map(String::strip)
        .forEach(line ->
            files.put(
                line.replaceFirst(" *=$", ""),
                line.endsWith("=") ? "" : Resources.text(Headers.class, "cuda/" + line)));
    return new FolderCache(project, "gpu-headers")
        .get(
            new Digest()
                .addAll(List.copyOf(files.keySet()))
                .addAll(List.copyOf(files.values()))
                .hex(),
            folder ->
                files.forEach((name, text) ->
                    FileTrees.writeWhole(folder.resolve(name), text.getBytes(UTF_8))));
  }
}
