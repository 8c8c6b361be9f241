package dev.hotloop.core.store;

import dev.hotloop.core.HotloopException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.sqlite.SQLiteConfig;

/** The store's tables, and the steps that bring an older store up to date. */
final class Schema {
  /** Step n takes version n to n + 1. A released step never changes; add one. */
  private static final List<String> MIGRATIONS =
      List.of(
          """
          CREATE TABLE result (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            scope TEXT NOT NULL,
            kind TEXT NOT NULL,
            title TEXT NOT NULL,
            created INTEGER NOT NULL,
            payload BLOB NOT NULL);
          CREATE TABLE snapshot (digest TEXT PRIMARY KEY, content BLOB NOT NULL);
          CREATE TABLE result_code (
            result INTEGER NOT NULL REFERENCES result ON DELETE CASCADE,
            position INTEGER NOT NULL,
            digest TEXT NOT NULL REFERENCES snapshot,
            PRIMARY KEY (result, position));
          """,
          """
          CREATE TABLE journal (
            position INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL,
            id TEXT NOT NULL,
            payload BLOB NOT NULL,
            UNIQUE (name, id));
          """);

  private static final int BUSY_MILLIS = 30_000;

  private Schema() {}

  static Connection open(Path file) throws SQLException {
    var config = new SQLiteConfig();
    config.setBusyTimeout(BUSY_MILLIS);
    config.enforceForeignKeys(true);
    config.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
    // As a URI, so that a '?' in a folder's name is not read as an option.
    Connection database = config.createConnection("jdbc:sqlite:" + file.toUri());
    try (Statement sql = database.createStatement()) {
      migrate(sql, file);
      return database;
    } catch (SQLException | RuntimeException e) {
      database.close();
      throw e;
    }
  }

  private static void migrate(Statement sql, Path file) throws SQLException {
    if (version(sql, file) == MIGRATIONS.size()) {
      return;
    }
    sql.execute("BEGIN IMMEDIATE");
    // Read again under the lock: another process may have been first.
    for (String step : MIGRATIONS.subList(version(sql, file), MIGRATIONS.size())) {
      sql.executeUpdate(step);
    }
    sql.execute("PRAGMA user_version = " + MIGRATIONS.size());
    sql.execute("COMMIT");
  }

  private static int version(Statement sql, Path file) throws SQLException {
    try (ResultSet row = sql.executeQuery("PRAGMA user_version")) {
      row.next();
      int version = row.getInt(1);
      if (version < 0 || version > MIGRATIONS.size()) {
        throw HotloopException.badInput(
            file
                + " was written by a newer Hotloop (schema "
                + version
                + "; this one reads up to "
                + MIGRATIONS.size()
                + ").",
            "Update Hotloop. The file was left as it is.");
      }
      return version;
    }
  }
}
