package dev.hotloop.core.store;

import dev.hotloop.core.text.Formats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Starts a new store in place of a damaged one, with all that can still be read of that. */
final class Salvage {
  private Salvage() {}

  static boolean isDamage(Throwable failure) {
    return failure instanceof org.sqlite.SQLiteException sqlite
        && Set.of(
                org.sqlite.SQLiteErrorCode.SQLITE_CORRUPT.code,
                org.sqlite.SQLiteErrorCode.SQLITE_NOTADB.code)
            .contains(sqlite.getResultCode().code & 0xff);
  }

  /** The damaged file is kept under another name. Returns a sentence that says so. */
  static String run(Path file) throws IOException, SQLException {
    Path aside = file.resolveSibling("store-damaged-" + System.currentTimeMillis() + ".db");
    Path successor = file.resolveSibling("store-salvaged.db");
    int saved = 0;
    Files.deleteIfExists(successor);
    try (Connection fresh = Schema.open(successor);
        Statement sql = fresh.createStatement();
        var attach = fresh.prepareStatement("ATTACH ? AS old")) {
      attach.setString(1, file.toUri() + "?mode=ro");
      // This pragma also makes SQLite read a file that has been cut short.
      sql.execute("PRAGMA writable_schema = ON");
      attach.execute();
      for (long id : readableIds(sql)) {
        saved += copy(sql, id) ? 1 : 0;
      }
    } catch (SQLException e) {
      if (!isDamage(e)) {
        throw e;
      }
    }
    // In this order there is a store at every moment.
    Files.copy(file, aside);
    Files.move(successor, file, StandardCopyOption.ATOMIC_MOVE);
    return file
        + " was damaged. It is now "
        + aside.getFileName()
        + ", and "
        + Formats.counted(saved, "result", "results")
        + " could be taken over into a new one.";
  }

  private static List<Long> readableIds(Statement sql) {
    var ids = new TreeSet<Long>();
    for (String order : List.of("ASC", "DESC")) {
      try (ResultSet rows = sql.executeQuery("SELECT id FROM old.result ORDER BY id " + order)) {
        while (rows.next()) {
          ids.add(rows.getLong(1));
        }
      } catch (SQLException e) {
        // Those beyond the damage are reached from the other end.
      }
    }
    return List.copyOf(ids);
  }

  private static boolean copy(Statement sql, long id) throws SQLException {
    sql.execute("SAVEPOINT one");
    try {
      sql.execute("INSERT INTO main.result SELECT * FROM old.result WHERE id = " + id);
      sql.execute(
          "INSERT OR IGNORE INTO main.snapshot SELECT digest, content FROM old.snapshot JOIN old.result_code USING (digest) WHERE result = "
              + id);
      sql.execute(
          "INSERT INTO main.result_code SELECT * FROM old.result_code WHERE result = " + id);
      sql.execute("RELEASE one");
      return true;
    } catch (SQLException e) {
      if (e.getErrorCode() == org.sqlite.SQLiteErrorCode.SQLITE_FULL.code) {
        throw e;
      }
      try {
        sql.execute("ROLLBACK");
      } catch (SQLException alreadyRolledBack) {
        e.addSuppressed(alreadyRolledBack);
      }
      return false;
    }
  }
}
