package dev.hotloop.cpi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.code.Listing;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.testing.TestProjects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Old costs never appear on new code. */
class ChangedTreeTest {
  private static final String SOURCE =
      "int main(void) { for (volatile int i = 0; i < 1000; i++); }\n";

  @TempDir Path folder;

  @Test
  void aStoredProfileKeepsItsTextThroughAnEditAndAMove() throws IOException {
    Path before = folder.resolve("before");
    Project project = TestProjects.single(before, "main.c", SOURCE, "-O1");
    try (Workspace workspace = Programs.open(project)) {
      Programs.analyse(project).saveTo(workspace.store(), dev.hotloop.core.job.Job.silent());
    }
    Path after = Files.move(before, folder.resolve("after"));
    Project edited =
        TestProjects.single(after, "main.c", "\n\n" + SOURCE.replace("1000", "2000"), "-O1");

    try (Workspace workspace = Programs.open(edited)) {
      ProfiledCode old =
          ProfiledCode.load(workspace.store(), workspace.store().latest("profile").orElseThrow());
      Profile.LoopCost loop = Programs.loopAt(old.profile(), 1);
      assertThat(loop.iterations()).isEqualTo(1000);
      assertThat(old.code().sources())
          .filteredOn(listing -> listing.name().equals(loop.source().start().file()))
          .singleElement()
          .returns(SOURCE.strip(), listing -> listing.lines().getFirst().text());
    }
    assertThat(Programs.loopAt(Programs.profile(edited), 3).iterations()).isEqualTo(2000);
  }

  @Test
  void aMovedTreeIsProfiledAtItsNewPlace() throws IOException {
    Path before = folder.resolve("before");
    Programs.profile(TestProjects.single(before, "main.c", SOURCE, "-O1"));
    Path after = Files.move(before, folder.resolve("after"));

    ProfiledCode result =
        Programs.analyse(TestProjects.of(after, List.of(after.resolve("main.c")), "-O1"));
    String file = after.resolve("main.c").toString();
    assertThat(Programs.loopAt(result.profile(), 1).source().start().file()).isEqualTo(file);
    assertThat(result.code().sources()).extracting(Listing::name).containsExactly(file);
  }

  @Test
  void aSourceEditedAfterAPrebuiltProgramWasMadeIsNotAnnotated() throws IOException {
    Path source = TestProjects.write(folder.resolve("main.c"), SOURCE);
    Programs.clang(folder, "-O1", "-g", "main.c", "-o", "app", "-Wl,--emit-relocs");
    TestProjects.write(source, "int other;\n" + SOURCE);
    Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(60)));

    ProfiledCode result = Programs.analyse(ProjectLoader.prebuilt(List.of("./app"), folder));
    assertThat(Programs.loopAt(result.profile(), 1).iterations()).isEqualTo(1000);
    assertThat(result.code().sources())
        .flatExtracting(Listing::lines)
        .noneMatch(line -> line.text().contains("int other;"));
    assertThat(result.profile().notes())
        .anyMatch(note -> note.contains("Changed since") && note.contains("main.c"));

    // A new date alone is no edit.
    TestProjects.write(source, SOURCE);
    Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(60)));
    ProfiledCode touched = Programs.analyse(ProjectLoader.prebuilt(List.of("./app"), folder));
    assertThat(touched.code().sources()).extracting(Listing::name).contains(source.toString());
    assertThat(touched.profile().notes()).noneMatch(note -> note.contains("Changed since"));
  }
}
