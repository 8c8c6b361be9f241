package dev.hotloop.core.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.testing.TestProjects;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
  record Step(int value) {}

  @TempDir Path root;

  private Store store() {
    return new SqliteStore(TestProjects.single(root, "main.c", "int main() {}"));
  }

  @Test
  void aReplacedEntryKeepsItsPlaceAndNamesAreApart() {
    Journal<Step> journal = store().journal("it's a name", Step.class);
    Stream.of(1, 2, 3).forEach(value -> journal.put(Map.of("id" + value, new Step(value))));
    journal.put(Map.of("id1", new Step(10)));
    store().journal("another", Step.class).clear();
    assertThat(store().journal("it's a name", Step.class).latest(9))
        .containsExactly(new Step(10), new Step(2), new Step(3));
    assertThat(journal.latest(2)).containsExactly(new Step(2), new Step(3));
    journal.remove("id2");
    assertThat(journal.latest(9)).containsExactly(new Step(10), new Step(3));
    journal.clear();
    assertThat(journal.latest(9)).isEmpty();
  }

  @Test
  void aStoreFromBeforeJournalsKeepsItsResults() throws SQLException {
    StoredResult saved = store().save("profile", "old", new Step(7), List.of());
    try (Connection database = Schema.open(root.resolve(".hotloop/store.db"));
        Statement sql = database.createStatement()) {
      sql.executeUpdate("DROP TABLE journal; PRAGMA user_version = 1");
    }
    store().journal("new", Step.class).put(Map.of("id", new Step(1)));
    assertThat(store().payload(saved, Step.class)).isEqualTo(new Step(7));
    assertThat(store().journal("new", Step.class).latest(1)).containsExactly(new Step(1));
  }
}
