package dev.hotloop.core.build;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.text.ShellWords;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The linker's own command line, as clang would give it. Starting clang takes longer than linking a
 * small program does, and a search links thousands.
 *
 * @param words empty where clang must link
 */
record DirectLink(List<String> words, @Nullable Path directory) {
  static final DirectLink NONE = new DirectLink(List.of(), null);

  /** Asks clang what it would run. */
  static DirectLink behind(Command driver, Job job) {
    ProcessResult result = Processes.run(driver.with("-###"), job);
    List<String> steps = result.stderr().lines().filter(line -> line.startsWith(" \"")).toList();
    if (!result.succeeded() || steps.size() != 1) {
      return NONE;
    }
    List<String> words = ShellWords.split(steps.getFirst());
    return words.contains("-o") ? new DirectLink(words, driver.directory()) : NONE;
  }

  /** Links with some objects replaced. False if that did not work, for clang to do or explain. */
  boolean run(Map<Path, Path> replaced, Path executable, Job job) {
    var changed = new ArrayList<>(words);
    for (var object : replaced.entrySet()) {
      if (!Collections.replaceAll(
          changed, object.getKey().toString(), object.getValue().toString())) {
        return false;
      }
    }
    if (directory == null) {
      return false;
    }
    changed.set(words.lastIndexOf("-o") + 1, executable.toString());
    return Processes.run(Command.of(changed).in(directory), job).succeeded();
  }
}
