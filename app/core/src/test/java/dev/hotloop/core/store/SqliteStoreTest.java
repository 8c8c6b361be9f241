package dev.hotloop.core.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.code.Anchor;
import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.core.code.Finding;
import dev.hotloop.core.code.Layer;
import dev.hotloop.core.code.Listing;
import dev.hotloop.core.code.Origin;
import dev.hotloop.core.code.SourceLocation;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.testing.TestProjects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteStoreTest {
  record Payload(String text, Provenance source, Double unknown) {}

  private static final Payload PAYLOAD =
      new Payload("é'); DROP TABLE result;--", Provenance.ESTIMATED, null);
  private static final Origin ORIGIN =
      new Origin(
          List.of(
              new Origin.Frame("inner", new SourceLocation("/a.h", 3, 4)),
              new Origin.Frame("main", new SourceLocation("/a.c", 9, 1))));
  private static final CodeSnapshot CODE =
      new CodeSnapshot(
          List.of(
              new Listing(Layer.SOURCE, "/a.c", List.of(Listing.Line.plain("int x;")), List.of())),
          List.of(),
          List.of(
              new Listing(
                  Layer.ASSEMBLY,
                  "a",
                  List.of(new Listing.Line("jmp", Listing.Kind.CODE, ORIGIN, 4096, 0)),
                  List.of(new Listing.Section("_Z1f", "f", 0, 1)))),
          List.of(
              new Finding(
                  Anchor.source("/a.c", 1),
                  Finding.Severity.WARNING,
                  "pass",
                  "summary",
                  "reason",
                  "")));

  /** Saves results without end, and prints the id of each once it is saved. */
  public static final class Writer {
    public static void main(String[] arguments) {
      var store = new SqliteStore(TestProjects.of(Path.of(arguments[0]), List.of()));
      while (true) {
        System.out.println(store.save("trial", "t", PAYLOAD, List.of(CODE, CODE)).id());
      }
    }

    private Writer() {}
  }

  private Path root;

  @BeforeEach
  void makeRoot(@TempDir Path temp) throws IOException {
    root = Files.createDirectory(temp.resolve("my proj é?mode=ro#%20"));
  }

  private Store store() {
    return new SqliteStore(TestProjects.of(root, List.of()));
  }

  @Test
  void lookingWritesNothing() {
    assertThat(store().results()).isEmpty();
    assertThat(root).isEmptyDirectory();
  }

  @Test
  void aResultComesBackWholeAfterTheTreeHasMoved() throws IOException {
    StoredResult first = store().save("profile", PAYLOAD.text(), PAYLOAD, List.of(CODE));
    StoredResult second = store().save("comparison", "second", PAYLOAD, List.of());
    root = Files.move(root, root.resolveSibling("moved"));
    assertThat(store().results()).containsExactly(second, first);
    assertThat(store().latest("profile")).contains(first);
    assertThat(store().payload(first, Payload.class)).isEqualTo(PAYLOAD);
    assertThat(store().code(first)).containsExactly(CODE);
  }

  @Test
  void loneFilesInOneFolderKeepTheirOwnResults() {
    var a =
        new SqliteStore(
            ProjectLoader.open(TestProjects.write(root.resolve("a.c"), "int main() {}")));
    var b =
        new SqliteStore(
            ProjectLoader.open(TestProjects.write(root.resolve("b.c"), "int main() {}")));
    a.save("profile", "of a", PAYLOAD, List.of());
    assertThat(a.results()).hasSize(1);
    assertThat(b.results()).isEmpty();
  }

  @Test
  void aNewerStoreIsRefusedAndADamagedOneIsSetAside() throws Exception {
    store().save("profile", "t", PAYLOAD, List.of());
    Path file = root.resolve(".hotloop/store.db");
    try (Connection database = Schema.open(file);
        Statement sql = database.createStatement()) {
      sql.execute("PRAGMA user_version = 99");
    }
    assertThatThrownBy(() -> store().results()).hasMessageContaining("newer Hotloop");
    Files.writeString(file, "not a database, though long enough to have a header");
    Store store = store();
    store.save("profile", "t", PAYLOAD, List.of());
    assertThat(store.results()).hasSize(1);
    assertThat(store.takeNotices()).singleElement().asString().contains("was damaged", "0 results");
    assertThat(FileTrees.list(file.getParent()))
        .filteredOn(each -> each.toString().contains("store-damaged"))
        .singleElement()
        .satisfies(aside -> assertThat(aside).content().startsWith("not a database"));
  }

  @Test
  void finishedResultsSurviveAKill() throws Exception {
    Process writer =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-cp",
                System.getProperty("java.class.path"),
                Writer.class.getName(),
                root.toString())
            .start();
    List<Long> saved;
    try {
      saved = writer.inputReader().lines().limit(10).map(Long::valueOf).toList();
    } finally {
      writer.destroyForcibly().waitFor();
    }
    assertThat(saved).hasSize(10);
    assertThat(store().results())
        .allMatch(result -> store().code(result).equals(List.of(CODE, CODE)))
        .extracting(StoredResult::id)
        .containsAll(saved);
  }
}
