package dev.hotloop.core.store;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.core.job.Job;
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

  /** As {@link #save}, for a result that holds without the store: a failure is only noted. */
  default void keep(String kind, String title, Object payload, List<CodeSnapshot> code, Job job) {
    try {
      var _ = save(kind, title, payload, code);
    } catch (HotloopException e) {
      job.note("The result is not in the history. " + e.getMessage());
    }
    takeNotices().forEach(job::note);
  }

  /** What the user has not yet been told, such as that a damaged file was replaced. */
  default List<String> takeNotices() {
    return List.of();
  }

  void rename(StoredResult result, String title);

  /** Its number is not given out again. */
  void delete(StoredResult result);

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
