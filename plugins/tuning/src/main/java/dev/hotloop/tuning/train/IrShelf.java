package dev.hotloop.tuning.train;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Workshop;
import dev.hotloop.core.io.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;

/**
 * The IR of measured candidates, kept outside the data set so that their features can be read
 * without compiling them again. Number 0 is the baseline, and n is row n - 1.
 */
public record IrShelf(Path folder) {
  public Path bitcode(String program, int number) {
    return file(program, number, "bc");
  }

  public Path remarks(String program, int number) {
    return file(program, number, "yaml");
  }

  public void put(String program, int number, Workshop.Draft draft) {
    try {
      Files.createDirectories(folder.resolve(program));
      Files.copy(draft.remarks(), remarks(program, number), StandardCopyOption.REPLACE_EXISTING);
      FileTrees.writeWhole(bitcode(program, number), Files.readAllBytes(draft.bitcode()));
    } catch (IOException e) {
      throw HotloopException.io("write to " + folder, e);
    }
  }

  private Path file(String program, int number, String ending) {
    return folder.resolve(program).resolve(String.format(Locale.ROOT, "%02d.%s", number, ending));
  }
}
