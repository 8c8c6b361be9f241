package dev.hotloop.cpi.count;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.machine.ElfFile;
import dev.hotloop.core.measure.OwnLibraries;
import dev.hotloop.core.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** A folder of altered copies, which a run loads in place of the program's own files. */
public record Copies(Path folder) {
  public static Copies in(Path folder) {
    try {
      return new Copies(Files.createDirectories(folder));
    } catch (IOException e) {
      throw HotloopException.io("create " + folder, e);
    }
  }

  /** Where the copy of a file belongs. */
  public Path of(Path original) {
    return folder.resolve(original.getFileName());
  }

  /** The copy if there is one, else the original. */
  public Path orOriginal(Path original) {
    return Files.exists(of(original)) ? of(original) : original;
  }

  /**
   * The variables that make the loader take the copies of these files, and find all other libraries
   * where the originals would have: a copy's {@code $ORIGIN} is another folder.
   */
  public Map<String, String> environment(
      Project project, Path program, Collection<Path> originals) {
    var search = new LinkedHashSet<>(List.of(folder.toString()));
    if (OwnLibraries.exist(project, program)) {
      search.add(program.resolveSibling("").toString());
    }
    search.add(
        project
            .run()
            .env()
            .getOrDefault(OwnLibraries.PATH, System.getenv().getOrDefault(OwnLibraries.PATH, "")));
    for (Path original : originals) {
      ElfFile elf = ElfFile.read(original);
      search.addAll(elf.libraryFolders());
      elf.soname().ifPresent(name -> link(name, of(original)));
    }
    search.remove("");
    return originals.isEmpty() ? Map.of() : Map.of(OwnLibraries.PATH, String.join(":", search));
  }

  /** The loader asks for "libz.so.1", whatever the file is called. */
  private void link(String soname, Path copy) {
    Path link = folder.resolve(soname);
    try {
      if (!soname.contains("/") && !Files.exists(link)) {
        Files.createSymbolicLink(link, copy.getFileName());
      }
    } catch (IOException e) {
      throw HotloopException.io("create " + link, e);
    }
  }
}
