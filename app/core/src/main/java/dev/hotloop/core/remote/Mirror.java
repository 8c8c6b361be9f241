package dev.hotloop.core.remote;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.text.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Copies of this machine's files in one connection's folder, laid out as they are here. Each
 * content travels once: the device keeps it under its digest. Not thread-safe.
 */
public final class Mirror {
  /** A search makes thousands, and the device may be small. */
  private static final int MOST_PROGRAMS = 64;

  private static final Pattern COPY = Pattern.compile("(?s).*?/session-\\w{6}/root(/.*)");

  private final Agent agent;
  private final String store;

  /** The stamp that each file had here when it was copied. */
  private final Map<Path, String> stamps = new HashMap<>();

  private final SequencedMap<Path, String> programs = new LinkedHashMap<>();
  private final Set<Path> folders = new HashSet<>();
  private Set<Path> inputs = Set.of();

  Mirror(Agent agent) {
    this.agent = agent;
    store = agent.folder().replaceFirst("/[^/]*$", "");
  }

  /** Where a file of this machine has its place on the device. */
  public String path(Path file) {
    return agent.folder() + "/root" + file.toAbsolutePath().normalize();
  }

  /** The file here of which a device's file is the copy; empty for one of the device's own. */
  static Optional<String> original(String path) {
    return Optional.of(COPY.matcher(path)).filter(Matcher::matches).map(copy -> copy.group(1));
  }

  /** A name on the device for a file that has no place here. */
  public String spare(String name) {
    return agent.folder() + "/" + name;
  }

  /** Brings the copies of the inputs up to date, and takes away those that are inputs no more. */
  public void update(Set<Path> files) throws IOException {
    for (Path gone : inputs) {
      if (!files.contains(gone)) {
        forget(gone);
      }
    }
    inputs = files;
    for (Path file : files) {
      if (!FileTrees.stamp(file).equals(stamps.get(file))) {
        reset(file);
      }
    }
  }

  /** Makes the device's file what this machine's is, or absent, whatever a run has done to it. */
  public void reset(Path file) throws IOException {
    if (Files.isRegularFile(file)) {
      var _ = place(file);
    } else {
      forget(file);
    }
  }

  /** Sends a program or a library, unless it is there. The oldest make room. */
  public void offer(Path program) throws IOException {
    String kept = programs.remove(program);
    programs.put(
        program,
        kept != null && FileTrees.stamp(program).equals(stamps.get(program))
            ? kept
            : place(program));
    while (programs.size() > MOST_PROGRAMS) {
      Map.Entry<Path, String> oldest = programs.pollFirstEntry();
      forget(oldest.getKey());
      agent.remove(oldest.getValue());
    }
  }

  /** A program may count on a folder that is empty. */
  public void makeFolders(Set<Path> wanted) throws IOException {
    List<String> missing = wanted.stream().filter(folders::add).map(this::path).toList();
    if (!missing.isEmpty()) {
      var _ =
          agent.run(
              agent.folder(),
              Map.of(),
              Stream.concat(Stream.of("mkdir", "-p"), missing.stream()).toList());
    }
  }

  /** For a file that is used once. */
  public void send(Path file) throws IOException {
    if (Files.exists(file)) {
      agent.put(file, path(file));
    }
  }

  /** Returns where the device keeps its content. */
  private String place(Path file) throws IOException {
    String stamp = FileTrees.stamp(file);
    String kept = store + "/files/" + new Digest().addContent(file).hex();
    if (!agent.copy(kept, path(file))) {
      agent.put(file, kept);
      // A file that changed on its way must not stay under the digest that it had.
      if (!stamp.equals(FileTrees.stamp(file)) || !agent.copy(kept, path(file))) {
        agent.remove(kept);
        throw HotloopException.badInput(
            file + " changed while it was copied to the device.",
            "Name the program's inputs in the target's `files`.");
      }
    }
    stamps.put(file, stamp);
    return kept;
  }

  public void forget(Path file) throws IOException {
    agent.remove(path(file));
    stamps.remove(file);
  }

  /** Brings a file here, if it has been written on the device. */
  public void fetch(String path, Path file) throws IOException {
    agent.get(path, file);
  }

  /** Returns what the command printed. It is stopped if the connection ends. */
  public String run(Path directory, Map<String, String> environment, List<String> arguments)
      throws IOException {
    return agent.run(path(directory), environment, arguments).output();
  }

  /** The files that runs have written, by their paths on this machine. */
  public List<Path> written() throws IOException {
    String root = spare("root");
    String old = spare("old");
    // Like every copy, this one is dated 0.
    var _ = agent.copy(store + "/lock", old);
    return agent
        .run(root, Map.of(), List.of("find", root, "-type", "f", "-newer", old))
        .output()
        .lines()
        .filter(line -> line.startsWith(root))
        .map(line -> Path.of(line.substring(root.length())))
        .sorted()
        .toList();
  }
}
