package dev.hotloop.core.store;

import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The rows of one name in the store's journal table. */
record SqliteJournal<T>(SqliteStore store, String name, Class<T> type) implements Journal<T> {
  @Override
  public void put(Map<String, T> entries) {
    if (entries.isEmpty()) {
      return;
    }
    store.using(
        "save progress to",
        database -> {
          database.setAutoCommit(false);
          try (var upsert =
              database.prepareStatement(
                  "INSERT INTO journal (name, id, payload) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET payload = excluded.payload")) {
            for (var entry : entries.entrySet()) {
              upsert.setString(1, name);
              upsert.setString(2, entry.getKey());
              upsert.setBytes(3, SqliteStore.pack(entry.getValue()));
              upsert.executeUpdate();
            }
          }
          database.commit();
          return entries.size();
        });
  }

  @Override
  public void remove(String id) {
    delete("DELETE FROM journal WHERE name = ? AND id = ?", List.of(name, id));
  }

  @Override
  public List<T> latest(int limit) {
    return store.using(
        "read",
        database -> {
          try (var select =
              database.prepareStatement(
                  "SELECT payload FROM journal WHERE name = ? ORDER BY position DESC LIMIT ?")) {
            select.setString(1, name);
            select.setInt(2, limit);
            try (ResultSet rows = select.executeQuery()) {
              var entries = new ArrayList<T>();
              while (rows.next()) {
                entries.add(SqliteStore.unpack(rows.getBytes(1), type));
              }
              return List.copyOf(entries.reversed());
            }
          }
        });
  }

  @Override
  public void clear() {
    delete("DELETE FROM journal WHERE name = ?", List.of(name));
  }

  private void delete(String sql, List<String> parameters) {
    store.using(
        "save progress to",
        database -> {
          try (var delete = database.prepareStatement(sql)) {
            for (int at = 0; at < parameters.size(); at++) {
              delete.setString(at + 1, parameters.get(at));
            }
            return delete.executeUpdate();
          }
        });
  }
}
