package dev.hotloop.core.store;

import dev.hotloop.core.code.CodeSnapshot;
import java.util.List;
import java.util.Optional;

/** A project's finished results. A result is stored whole or not at all. Thread-safe. */
public interface Store {
  /**
   * Stores a result with the text that it annotates.
   *
   * @param payload a record that Jackson can write and read back
   * @param code one snapshot per variant that the result is about
   */
  StoredResult save(String kind, String title, Object payload, List<CodeSnapshot> code);

  /** Newest first. */
  List<StoredResult> results();

  default Optional<StoredResult> latest(String kind) {
    return results().stream().filter(result -> result.kind().equals(kind)).findFirst();
  }

  <T> T payload(StoredResult result, Class<T> type);

  List<CodeSnapshot> code(StoredResult result);

  /** The journal of this name, which is empty until something is put in it. */
  <T> Journal<T> journal(String name, Class<T> type);
}
