package dev.hotloop.tiling.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Launch;
import dev.hotloop.core.measure.Run;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.tiling.patch.FileEdit;
import dev.hotloop.tiling.patch.Rewrite;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Builds and runs copies of the program in which loops report their own time, their sizes and a
 * digest of the bytes that they wrote. One run thus times and checks a plan for every nest.
 */
final class Probe implements AutoCloseable {
  private static final int FIXED_FIELDS = 5;

  /**
   * What one site reported.
   *
   * @param guarded how many of the calls passed the guard
   * @param sizes of the longest call
   */
  record Reading(long calls, double seconds, long guarded, long digest, List<Long> sizes) {}

  /** A run, which its holder closes. */
  record Report(Run run, Map<Site, Reading> readings) {
    Reading of(Site site) {
      return Objects.requireNonNull(readings.get(site));
    }
  }

  record Program(Build build, List<Site> sites) {}

  private final Workspace workspace;
  private final Job job;
  private final Scratch scratch;

  Probe(Workspace workspace, Job job) {
    this.workspace = workspace;
    this.job = job;
    scratch = Scratch.in(workspace.project().stateDirectory());
  }

  /** With the project's own compiler, as the patch will be. */
  static Build compile(Workspace workspace, String name, List<FileEdit> edits, Job job) {
    var variant =
        edits.isEmpty()
            ? Variant.BASELINE
            : new Variant(name, Recipe.BASELINE, FileEdit.patchText(edits));
    return workspace.builder().buildAsUser(variant, job);
  }

  static String whyNotBuilt(HotloopException failure) {
    return "The new loops do not build: "
        + failure
            .detail()
            .lines()
            .filter(line -> line.contains("error"))
            .findFirst()
            .orElse(failure.summary());
  }

  /** The files with some of their nests replaced. */
  static List<FileEdit> edits(Map<Site, String> replacements) {
    return edits(
        replacements.keySet(),
        sites ->
            sites.stream()
                .map(site -> splice(site, Objects.requireNonNull(replacements.get(site))))
                .toList());
  }

  private static List<FileEdit> edits(
      Collection<Site> sites, Function<List<Site>, List<FileEdit.Splice>> splices) {
    return sites.stream()
        .collect(Collectors.groupingBy(Site::path, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(inFile ->
            FileEdit.of(
                inFile.getFirst().path(), inFile.getFirst().file().text(), splices.apply(inFile)))
        .toList();
  }

  private static FileEdit.Splice splice(Site site, String text) {
    return new FileEdit.Splice(site.span().begin(), site.span().end(), text);
  }

  /**
   * Builds a copy that watches some sites, given in the order of the text.
   *
   * @param digests whether they report what they wrote, which takes time
   */
  Program build(List<Site> sites, Map<Site, String> replacements, boolean digests) {
    List<FileEdit> edits =
        edits(
            sites,
            inFile -> {
              int top = inFile.getFirst().file().text().startsWith("\u00ef\u00bb\u00bf") ? 3 : 0;
              var splices =
                  new ArrayList<>(
                      List.of(
                          new FileEdit.Splice(
                              top, top, "#define HL_BYTES " + bytes(sites) + "\n" + prelude())));
              // Where loops end together, the inner one closes first.
              inFile
                  .reversed()
                  .forEach(site ->
                      splices.add(
                          new FileEdit.Splice(
                              site.span().end(),
                              site.span().end(),
                              closing(site, sites.indexOf(site), digests))));
              for (Site site : inFile) {
                splices.add(
                    new FileEdit.Splice(
                        site.span().begin(),
                        site.span().begin(),
                        opening(site, sites.indexOf(site), width(sites))));
                Optional.ofNullable(replacements.get(site))
                    .ifPresent(text -> splices.add(splice(site, text)));
              }
              return splices;
            });
    return new Program(compile(workspace, "probe", edits, job), sites);
  }

  private static String opening(Site site, int slot, int width) {
    var lines = new ArrayList<String>();
    lines.add("long *const hl_slot%d = hl_record(%d);".formatted(slot, slot * width));
    lines.add("const long hl_call%d = hl_add(hl_slot%<d + HL_CALLS, 1);".formatted(slot));
    if (site.isOpen()) {
      lines.add(
          "const int hl_safe"
              + slot
              + " = "
              + String.join(
                  " && ", site.survey().tests().isEmpty() ? List.of("1") : site.survey().tests())
              + ";");
    }
    lines.add("const long hl_start%d = hl_weight(hl_call%<d) ? hl_now() : 0;".formatted(slot));
    return "{\n" + String.join("\n", Rewrite.withMacros(lines)) + "\n";
  }

  private static String closing(Site site, int slot, boolean digests) {
    String stop = "hl_stop(hl_slot%d, hl_call%<d, hl_start%<d)".formatted(slot);
    if (!site.isOpen()) {
      return "\n" + stop + ";\n}";
    }
    var lines = new ArrayList<String>();
    lines.add("if (" + stop + " && hl_safe" + slot + ") {");
    List<Nest.Size> sizes = site.nest().sizes();
    IntStream.range(0, sizes.size())
        .forEach(at ->
            lines.add(
                "hl_slot"
                    + slot
                    + "[HL_SIZES + "
                    + at
                    + "] = (long)"
                    + sizes.get(at).text()
                    + ";"));
    lines.add("}");
    lines.add("hl_add(hl_slot%d + HL_GUARDED, hl_safe%<d);".formatted(slot));
    if (digests) {
      lines.add("if (hl_safe%d && (hl_call%<d < 4 || hl_call%<d %% 61 == 0)) {".formatted(slot));
      lines.add("unsigned long hl_hash = 1;");
      lines.addAll(site.survey().witness());
      lines.add("hl_add(hl_slot" + slot + " + HL_HASH, (long)hl_hash);");
      lines.add("}");
    }
    return "\n" + String.join("\n", Rewrite.withMacros(lines)) + "\n}";
  }

  /**
   * Runs a copy.
   *
   * @param slowdown the part of the project's time limit that it may take
   */
  Report run(Program program, double slowdown) {
    Path file = scratch.resolve("readings");
    try {
      Files.write(file, new byte[bytes(program.sites())]);
      Run run =
          workspace
              .measurer()
              .run(
                  new Launch(
                      program.build().executable(),
                      List.of(),
                      Map.of("HOTLOOP_PROBE", file.toString()),
                      slowdown),
                  job);
      LongBuffer fields =
          ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.nativeOrder()).asLongBuffer();
      var readings = new HashMap<Site, Reading>();
      for (Site site : program.sites()) {
        var slot = new long[width(program.sites())];
        fields.get(slot);
        List<Long> sizes =
            Arrays.stream(slot)
                .skip(FIXED_FIELDS)
                .limit(site.isOpen() ? site.nest().sizes().size() : 0)
                .boxed()
                .toList();
        readings.put(site, new Reading(slot[0], slot[1] / 1e9, slot[2], slot[3], sizes));
      }
      return new Report(run, readings);
    } catch (IOException e) {
      throw HotloopException.io("use " + file, e);
    }
  }

  private static int width(List<Site> sites) {
    return FIXED_FIELDS
        + sites.stream()
            .filter(Site::isNest)
            .mapToInt(site -> site.nest().sizes().size())
            .max()
            .orElse(0);
  }

  private static int bytes(List<Site> sites) {
    return sites.size() * width(sites) * Long.BYTES;
  }

  private static String prelude() {
    try (InputStream in = Objects.requireNonNull(Probe.class.getResourceAsStream("probe.c"))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    scratch.close();
  }
}
