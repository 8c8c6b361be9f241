package dev.hotloop.tuning.compare;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.OutsideInputs;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.FolderCache;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.measure.TimingPlan;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.project.BuildPlan;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.text.Digest;
import dev.hotloop.core.text.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/**
 * The user's build, kept in a file so that a later version can be set against it. It holds the
 * program and not its time: only interleaved runs on one machine give a verdict.
 */
public final class SavedBuild {
  private static final String ABOUT = "hotloop-build.json";
  private static final int FORMAT = 1;
  private static final int LARGEST_MODULE = 1 << 30;

  /**
   * The modules are the program and then its libraries; the archive has them by their positions.
   */
  record About(int format, String compiler, String codeDigest, List<String> modules) {}

  private SavedBuild() {}

  public static void write(Workspace workspace, Path file, Job job) {
    if (Files.exists(file) && file.toFile().length() > 0 && about(file).isEmpty()) {
      throw HotloopException.badInput(
          "--save would replace " + file + ", which is not a build that Hotloop saved.",
          "Name another file.");
    }
    Build build = own(workspace, job);
    var bytes = new ByteArrayOutputStream();
    try (var zip = new java.util.zip.ZipOutputStream(bytes)) {
      zip.putNextEntry(new java.util.zip.ZipEntry(ABOUT));
      zip.write(
          Json.MAPPER.writeValueAsBytes(
              new About(
                  FORMAT,
                  build.compiler(),
                  build.codeDigest(),
                  build.modules().stream()
                      .map(module -> module.getFileName().toString())
                      .toList())));
      for (int at = 0; at < build.modules().size(); at++) {
        zip.putNextEntry(new java.util.zip.ZipEntry("" + at));
        Files.copy(build.modules().get(at), zip);
      }
    } catch (IOException e) {
      throw HotloopException.io("read the build", e);
    }
    FileTrees.writeWhole(file.toAbsolutePath(), bytes.toByteArray());
    unsaved(workspace.project()).forEach(job::note);
  }

  private static Stream<String> unsaved(Project project) {
    return OutsideInputs.sharedLibrariesIn(project).stream()
        .map(library ->
            "Hotloop does not build "
                + project.displayName(library.toString())
                + ", so a saved build does not hold it, and a change in it goes unseen. Add its sources to the project.");
  }

  /** Checks and times the sources as they are now against it, and stores the result. */
  public static CompareResult against(Workspace workspace, Path file, TimingPlan plan, Job job) {
    About about =
        about(file)
            .orElseThrow(() ->
                HotloopException.badInput(
                    file
                        + (Files.exists(file)
                            ? " is damaged, or not a build that this Hotloop can read."
                            : " does not exist."),
                    "`hotloop compare --save FILE` writes one."));
    Build now = own(workspace, job);
    Build saved = unpack(file, about, now, workspace.project());
    Comparison comparison = workspace.measurer().compare(saved, saved, now, plan, job);
    var result =
        new CompareResult(
            new CompareResult.Side(saved.variant(), List.of()),
            new CompareResult.Side(
                new Variant("the present sources", Recipe.BASELINE, ""), List.of()),
            comparison,
            now.compiler(),
            null,
            null,
            null,
            List.of(),
            Stream.concat(
                    Stream.concat(comparison.notes().stream(), unsaved(workspace.project())),
                    Stream.of(about.compiler())
                        .filter(name -> !name.equals(now.compiler()))
                        .map(name -> "A was built by " + name + "."))
                .toList());
    workspace.store().keep(CompareResult.KIND, result.title(), result, List.of(), job);
    return result;
  }

  private static Build own(Workspace workspace, Job job) {
    if (workspace.project().build() instanceof BuildPlan.Prebuilt) {
      throw HotloopException.badInput(
          workspace.project().name()
              + " is built already, so Hotloop cannot tell which libraries belong to it.",
          "Name its `sources` or its `compile-commands` under [build] in hotloop.toml.");
    }
    return workspace.builder().buildAsUser(Variant.BASELINE, job);
  }

  /** The program takes the present one's name, which it may print. */
  private static Build unpack(Path file, About about, Build now, Project project) {
    var names = new ArrayList<>(about.modules());
    names.set(0, now.executable().getFileName().toString());
    String key = new Digest().addContent(file).addAll(names).hex();
    Path folder =
        new FolderCache(project, "saved")
            .get(
                key,
                made -> {
                  try (var zip = new java.util.zip.ZipFile(file.toFile())) {
                    for (int at = 0; at < names.size(); at++) {
                      var _ =
                          Files.write(made.resolve(names.get(at)), entry(zip, "" + at))
                              .toFile()
                              .setExecutable(true);
                    }
                  }
                });
    return new Build(
        new Variant(file.getFileName().toString(), Recipe.BASELINE, ""),
        key,
        about.codeDigest(),
        folder,
        folder.resolve(names.getFirst()),
        names.stream().skip(1).map(folder::resolve).toList(),
        List.of(),
        about.compiler(),
        List.of());
  }

  private static Optional<About> about(Path file) {
    try (var zip = new java.util.zip.ZipFile(file.toFile())) {
      About about = Json.MAPPER.readValue(entry(zip, ABOUT), About.class);
      for (int at = 0; at < about.modules().size(); at++) {
        var _ = entry(zip, "" + at);
      }
      return Optional.of(about)
          .filter(_ ->
              about.format() == FORMAT
                  && !about.modules().isEmpty()
                  && about.modules().stream()
                      .allMatch(name -> name.matches("(?!\\.\\.?$)[^/\\x00]+")));
    } catch (IOException | JacksonException e) {
      return Optional.empty();
    }
  }

  /** Java does not check an entry's sum, and a damaged program must not be run. */
  private static byte[] entry(java.util.zip.ZipFile zip, String name) throws IOException {
    java.util.zip.ZipEntry entry = zip.getEntry(name);
    byte[] bytes =
        entry == null ? new byte[0] : zip.getInputStream(entry).readNBytes(LARGEST_MODULE);
    var sum = new java.util.zip.CRC32();
    sum.update(bytes);
    if (entry == null || sum.getValue() != entry.getCrc()) {
      throw new IOException("it is damaged");
    }
    return bytes;
  }
}
