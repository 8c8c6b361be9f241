package dev.hotloop.core.store;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Parallel;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.text.Digest;
import dev.hotloop.core.text.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import tools.jackson.core.JacksonException;

/** The store in {@code .hotloop/store.db}. The file is made by the first result, not by looking. */
public final class SqliteStore implements Store {
  private final Project project;
  private final Path file;
  private final Queue<String> notices = new ConcurrentLinkedQueue<>();

  public SqliteStore(Project project) {
    this.project = project;
    file = project.root().resolve(".hotloop/store.db");
  }

  interface Work<T> {
    T with(Connection database) throws SQLException, IOException;
  }

  @Override
  public StoredResult save(String kind, String title, Object payload, List<CodeSnapshot> code) {
    project.stateDirectory();
    var parts = new ArrayList<Supplier<Object>>(List.of(() -> payload));
    code.forEach(snapshot -> parts.add(() -> PackedSnapshot.of(snapshot)));
    List<byte[]> packed = Parallel.map(parts, part -> pack(part.get()));
    byte[] packedPayload = packed.getFirst();
    List<byte[]> packedCode = packed.subList(1, packed.size());
    Instant created = Instant.ofEpochMilli(System.currentTimeMillis());
    return using(
        "save a result to",
        database -> {
          database.setAutoCommit(false);
          long id;
          try (var insert =
              database.prepareStatement(
                  "INSERT INTO result (scope, kind, title, created, payload) VALUES (?, ?, ?, ?, ?) RETURNING id")) {
            insert.setString(1, project.scope());
            insert.setString(2, kind);
            insert.setString(3, title);
            insert.setLong(4, created.toEpochMilli());
            insert.setBytes(5, packedPayload);
            try (ResultSet row = insert.executeQuery()) {
              row.next();
              id = row.getLong(1);
            }
          }
          for (int position = 0; position < packedCode.size(); position++) {
            saveCode(database, id, position, packedCode.get(position));
          }
          database.commit();
          return new StoredResult(id, kind, title, created);
        });
  }

  private static void saveCode(Connection database, long result, int position, byte[] content)
      throws SQLException {
    String digest = new Digest().add(content).hex();
    try (var snapshot = database.prepareStatement("INSERT OR IGNORE INTO snapshot VALUES (?, ?)");
        var link = database.prepareStatement("INSERT INTO result_code VALUES (?, ?, ?)")) {
      snapshot.setString(1, digest);
      snapshot.setBytes(2, content);
      snapshot.executeUpdate();
      link.setLong(1, result);
      link.setInt(2, position);
      link.setString(3, digest);
      link.executeUpdate();
    }
  }

  @Override
  public List<StoredResult> results() {
    if (!Files.exists(file)) {
      return List.of();
    }
    return query(
        "SELECT id, kind, title, created FROM result WHERE scope = ? ORDER BY id DESC",
        project.scope(),
        row ->
            new StoredResult(
                row.getLong(1),
                row.getString(2),
                row.getString(3),
                Instant.ofEpochMilli(row.getLong(4))));
  }

  @Override
  public <T> T payload(StoredResult result, Class<T> type) {
    return query(
            "SELECT payload FROM result WHERE id = ?",
            result.id(),
            row -> unpack(row.getBytes(1), type))
        .stream()
        .findFirst()
        .orElseThrow(() ->
            HotloopException.badInput(
                "The result \"" + result.title() + "\" is no longer in " + file + ".",
                "Run it again."));
  }

  @Override
  public List<CodeSnapshot> code(StoredResult result) {
    return query(
        "SELECT content FROM result_code JOIN snapshot USING (digest) WHERE result = ? ORDER BY position",
        result.id(),
        row -> unpack(row.getBytes(1), PackedSnapshot.class).unpack());
  }

  @Override
  public List<String> takeNotices() {
    return Stream.generate(notices::poll).takeWhile(Objects::nonNull).toList();
  }

  @Override
  public void rename(StoredResult result, String title) {
    using(
        "write to",
        database -> {
          try (var update = database.prepareStatement("UPDATE result SET title = ? WHERE id = ?")) {
            update.setString(1, title);
            update.setLong(2, result.id());
            return update.executeUpdate();
          }
        });
  }

  @Override
  public void delete(StoredResult result) {
    using(
        "write to",
        database -> {
          try (var sql = database.createStatement()) {
            return sql.executeUpdate(
                "BEGIN IMMEDIATE; DELETE FROM result WHERE id = "
                    + result.id()
                    + "; DELETE FROM snapshot WHERE digest NOT IN (SELECT digest FROM result_code); COMMIT");
          }
        });
  }

  @Override
  public <T> Journal<T> journal(String name, Class<T> type) {
    project.stateDirectory();
    return new SqliteJournal<>(this, project.scope() + "/" + name, type);
  }

  private interface RowReader<T> {
    T read(ResultSet row) throws SQLException, IOException;
  }

  private <T> List<T> query(String sql, Object parameter, RowReader<T> reader) {
    return using(
        "read",
        database -> {
          try (var select = database.prepareStatement(sql)) {
            select.setObject(1, parameter);
            try (ResultSet rows = select.executeQuery()) {
              var values = new ArrayList<T>();
              while (rows.next()) {
                values.add(reader.read(rows));
              }
              return List.copyOf(values);
            }
          }
        });
  }

  // A connection per use: threads and other Hotloop processes then meet only in SQLite's locks.
  <T> T using(String action, Work<T> work) {
    try {
      String stamp = FileTrees.stamp(file);
      try (Connection database = Schema.open(file)) {
        return work.with(database);
      } catch (SQLException e) {
        if (!Salvage.isDamage(e)) {
          throw e;
        }
      }
      salvage(stamp);
      try (Connection database = Schema.open(file)) {
        return work.with(database);
      }
    } catch (SQLException | IOException | JacksonException e) {
      var failure =
          new HotloopException(
              HotloopException.Kind.BAD_INPUT,
              "Could not " + action + " " + file + ".",
              String.valueOf(e.getMessage()),
              e instanceof SQLException
                  ? "Check the free space and permissions there."
                  : "That entry is damaged. `hotloop results --delete` removes a result, and `hotloop tune --fresh` a search's progress.");
      failure.initCause(e);
      throw failure;
    }
  }

  /** Unless another thread or process has been first, as the file's stamp then shows. */
  private void salvage(String stamp) throws IOException, SQLException {
    synchronized (SqliteStore.class) {
      try (var guard =
              java.nio.channels.FileChannel.open(
                  file.resolveSibling("store.lock"),
                  StandardOpenOption.CREATE,
                  StandardOpenOption.WRITE);
          var _ = guard.lock()) {
        if (FileTrees.stamp(file).equals(stamp)) {
          notices.add(Salvage.run(file));
        }
      }
    }
  }

  /** The user waits for this, and the usual level saves little more. */
  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, 1 << 16);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }

  static byte[] pack(Object value) {
    var bytes = new ByteArrayOutputStream();
    try (var zipped = new QuickGzip(bytes)) {
      Json.MAPPER.writeValue(zipped, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static <T> T unpack(byte[] bytes, Class<T> type) throws IOException {
    try (var zipped = new GZIPInputStream(new ByteArrayInputStream(bytes), 1 << 16)) {
      return Json.MAPPER.readValue(zipped, type);
    }
  }
}
