package dev.hotloop.core.store;

import java.util.List;
import java.util.Map;

/** What long work has finished so far. What was put survives a crash. Thread-safe. */
public interface Journal<T> {
  /** Stores records by id, all or none. One that replaces another keeps its place. */
  void put(Map<String, T> entries);

  void remove(String id);

  /** At most this many of the newest, oldest first. */
  List<T> latest(int limit);

  void clear();
}
