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
import java.util.stream.Stream;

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
    // "a.h = b.h" is a header that only includes another, and "a.h =" one that cuda_runtime.h
    // covers.
    for (String line : Resources.text(Headers.class, "cuda.list").lines().toList()) {
      List<String> names = Stream.of(line.split("=", -1)).map(String::strip).toList();
      String include = names.getLast().isEmpty() ? "" : "#include <" + names.getLast() + ">\n";
      files.put(
          names.getFirst(),
          names.size() == 1 ? Resources.text(Headers.class, "cuda/" + names.getFirst()) : include);
    }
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
