package dev.hotloop.core.code;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.project.Project;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Gathers the source text that a build's code came from. */
public final class SourceListings {
  private SourceListings() {}

  /** The project's own files, then the other files that the listings' lines come from. */
  static List<Listing> of(Project project, Build build, List<Listing> code) {
    Set<Origin> origins = Collections.newSetFromMap(new IdentityHashMap<>());
    code.forEach(listing -> listing.lines().forEach(line -> origins.add(line.origin())));
    var withCode = new TreeSet<String>();
    origins.stream()
        .flatMap(origin -> origin.frames().stream())
        .map(Origin.Frame::location)
        .filter(location -> location.line() > 0)
        .forEach(location -> withCode.add(location.file()));
    var compiled = new TreeMap<String, Path>();
    build.sources().forEach(file -> compiled.put(file.path().toString(), file.content()));

    var files = new LinkedHashSet<String>();
    project.build().units().stream()
        .map(unit -> unit.source().toString())
        .filter(file -> !file.endsWith(".bc"))
        .forEach(files::add);
    String root = project.root() + "/";
    Stream.concat(compiled.keySet().stream(), withCode.stream())
        .filter(file -> file.startsWith(root) && !file.endsWith(".bc"))
        .forEach(files::add);
    files.addAll(withCode);
    EditedSources.among(withCode, build).forEach(files::remove);

    var listings = new ArrayList<Listing>();
    for (String file : files) {
      Optional.ofNullable(compiled.get(file))
          .map(content -> listing(file, content))
          .or(() -> onDisk(file))
          .ifPresent(listings::add);
    }
    return List.copyOf(listings);
  }

  private static Listing listing(String file, Path content) {
    return new Listing(
        Layer.SOURCE,
        file,
        SourceText.lines(content).stream().map(Listing.Line::plain).toList(),
        List.of());
  }

  /** A file as it is now; empty if it cannot be read. */
  public static Optional<Listing> onDisk(String file) {
    try {
      return Optional.of(Path.of(file))
          .filter(Files::isRegularFile)
          .filter(Files::isReadable)
          .map(content -> listing(file, content));
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }
}
