package dev.hotloop.tuning.search;

import dev.hotloop.core.store.Journal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A search's trials. They are kept in the store, so that a later search goes on from them.
 * Thread-safe.
 */
final class Ledger {
  /**
   * A trial with what the search alone needs of it. Each part is empty until it is known.
   *
   * @param ir the digest of its draft
   * @param code the digest of its object
   */
  record Entry(Trial trial, String ir, String code, List<Float> features) {}

  private final Journal<Entry> journal;
  private final TuningListener listener;
  private final SearchClock clock;
  private final double earlierSeconds;
  private final int earlierTrials;
  private final SortedMap<Integer, Entry> entries = new TreeMap<>();
  private final Map<Candidate, Integer> numbers = new HashMap<>();
  private final Map<String, String> holders = new HashMap<>();
  private final Map<String, Entry> unsaved = new LinkedHashMap<>();

  Ledger(Journal<Entry> journal, TuningListener listener, SearchClock clock) {
    this.journal = journal;
    this.listener = listener;
    this.clock = clock;
    for (Entry entry : journal.latest(Integer.MAX_VALUE)) {
      index(entry);
      if (entry.trial().status() != Trial.Status.DUPLICATE) {
        Stream.of(entry.ir(), entry.code())
            .filter(digest -> !digest.isEmpty())
            .forEach(digest -> claim(entry.trial().file(), digest, entry.trial().name()));
      }
    }
    earlierTrials = entries.size();
    earlierSeconds = trials().stream().mapToDouble(Trial::seconds).max().orElse(0);
    trials().forEach(listener::trial);
  }

  synchronized List<Trial> trials() {
    return entries.values().stream().map(Entry::trial).toList();
  }

  /** In the order of their making. */
  synchronized List<Entry> entries(String file, Trial.Status status) {
    return entries.values().stream()
        .filter(entry -> entry.trial().status() == status && entry.trial().file().equals(file))
        .toList();
  }

  /** The measured ones, fastest first. */
  List<Trial> ranking(String file) {
    return entries(file, Trial.Status.MEASURED).stream()
        .map(Entry::trial)
        .sorted(Comparator.comparingDouble(Trial::gain).reversed())
        .toList();
  }

  Trial trial(int number) {
    return find(number).orElseThrow().trial();
  }

  synchronized Optional<Entry> find(int number) {
    return Optional.ofNullable(entries.get(number));
  }

  synchronized Optional<Entry> find(Candidate candidate) {
    return Optional.ofNullable(numbers.get(candidate)).flatMap(this::find);
  }

  synchronized int earlierTrials() {
    return earlierTrials;
  }

  synchronized int newTrials() {
    return entries.size() - earlierTrials;
  }

  /** Adds a candidate under the next number. */
  synchronized Entry add(Candidate candidate, List<String> changes, UnaryOperator<Entry> known) {
    int number = entries.isEmpty() ? 1 : entries.lastKey() + 1;
    var trial =
        new Trial(
            number,
            candidate.file(),
            candidate.optimization(),
            changes,
            Trial.Status.PREDICTED,
            null,
            List.of(),
            now(),
            false,
            "");
    return put(known.apply(new Entry(trial, "", "", List.of())));
  }

  synchronized Entry update(int number, UnaryOperator<Trial> change) {
    Entry old = find(number).orElseThrow();
    return put(new Entry(change.apply(old.trial()), old.ir(), old.code(), old.features()));
  }

  synchronized Entry settle(int number, Trial.Status status, String detail) {
    return update(number, trial -> trial.settled(status, detail, now()));
  }

  synchronized Entry withCode(int number, String code) {
    Entry old = find(number).orElseThrow();
    return put(new Entry(old.trial(), old.ir(), code, old.features()));
  }

  /** Gives a digest of IR or code to a holder, or returns the other one that has it already. */
  synchronized Optional<String> claim(String file, String digest, String holder) {
    return Optional.ofNullable(holders.putIfAbsent(file + "/" + digest, holder))
        .filter(first -> !first.equals(holder));
  }

  /** Seconds into the search, earlier sittings included. */
  double now() {
    return earlierSeconds + clock.seconds();
  }

  synchronized void save() {
    journal.put(unsaved);
    unsaved.clear();
  }

  private Entry put(Entry entry) {
    index(entry);
    unsaved.put(Integer.toString(entry.trial().number()), entry);
    listener.trial(entry.trial());
    return entry;
  }

  private void index(Entry entry) {
    entries.put(entry.trial().number(), entry);
    numbers.put(Candidate.of(entry.trial()), entry.trial().number());
  }
}
