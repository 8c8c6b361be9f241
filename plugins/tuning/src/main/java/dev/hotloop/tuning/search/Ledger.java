package dev.hotloop.tuning.search;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.store.Journal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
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

  private static final Set<Trial.Status> FAILURES =
      Set.of(
          Trial.Status.BUILD_FAILED,
          Trial.Status.CRASHED,
          Trial.Status.STOPPED,
          Trial.Status.WRONG);

  private final Journal<Entry> journal;
  private final TuningListener listener;
  private final SearchClock clock;
  private final Predicate<Optimization> allowed;
  private final double earlierSeconds;
  private final int earlierTrials;
  private final SortedMap<Integer, Entry> entries = new TreeMap<>();
  private final Map<Candidate, Integer> numbers = new HashMap<>();
  private final Map<String, String> holders = new HashMap<>();
  private final Map<String, Integer> numbersByName = new HashMap<>();
  private final Map<String, Entry> unsaved = new LinkedHashMap<>();

  /**
   * @param allowed whether a list obeys the bans as they are at the time
   */
  Ledger(
      Journal<Entry> journal,
      TuningListener listener,
      SearchClock clock,
      Predicate<Optimization> allowed) {
    this.allowed = allowed;
    this.journal = journal;
    this.listener = listener;
    this.clock = clock;
    for (Entry entry : journal.latest(Integer.MAX_VALUE)) {
      index(entry);
      boolean duplicate = entry.trial().status() == Trial.Status.DUPLICATE;
      // A duplicate that has code was the first with its IR.
      if (!entry.ir().isEmpty() && !(duplicate && entry.code().isEmpty())) {
        claim(entry.trial().file(), entry.ir(), entry.trial().name());
      }
      if (!entry.code().isEmpty() && !duplicate) {
        claim(entry.trial().file(), entry.code(), entry.trial().name());
      }
    }
    earlierTrials = entries.size();
    earlierSeconds = trials().stream().mapToDouble(Trial::seconds).max().orElse(0);
    trials().forEach(listener::trial);
    reviveDuplicates();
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
    Entry changed = put(new Entry(change.apply(old.trial()), old.ir(), old.code(), old.features()));
    return changed.trial().pinned() && revive(changed) ? find(number).orElseThrow() : changed;
  }

  synchronized Entry settle(int number, Trial.Status status, String detail) {
    return update(number, trial -> trial.settled(status, detail, now()));
  }

  synchronized Entry withCode(int number, String code) {
    Entry old = find(number).orElseThrow();
    return put(new Entry(old.trial(), old.ir(), code, old.features()));
  }

  /**
   * Gives a digest of IR or code to a holder, or returns the other one that has it already. A
   * banned trial gives way, or its ban would rule out every other way to the same code.
   */
  synchronized Optional<String> claim(String file, String digest, String holder) {
    String first = holders.get(file + "/" + digest);
    if (first == null || first.equals(holder) || (isBanned(first) && !isBanned(holder))) {
      holders.put(file + "/" + digest, holder);
      return Optional.empty();
    }
    return Optional.of(first);
  }

  /** Unmeasured trials that obey the bans, with the code of banned ones that beat this speed-up. */
  synchronized List<Trial> standIns(String file, double lead) {
    reviveDuplicates();
    Set<String> digests =
        entries(file, Trial.Status.MEASURED).stream()
            .filter(entry -> entry.trial().gain() > lead)
            .flatMap(entry -> Stream.of(entry.ir(), entry.code()))
            .collect(Collectors.toSet());
    return entries(file, Trial.Status.PREDICTED).stream()
        .filter(entry -> digests.contains(entry.ir()) || digests.contains(entry.code()))
        .map(Entry::trial)
        .filter(trial -> allowed.test(trial.optimization()))
        .toList();
  }

  /** Ctrl-C reaches the compilers and the program too, and their end may be seen before it is. */
  synchronized void forgetUnsavedFailures() {
    unsaved
        .values()
        .removeIf(entry ->
            entry.trial().status() == Trial.Status.BUILD_FAILED
                || entry.trial().status() == Trial.Status.CRASHED);
  }

  /** Seconds into the search, earlier sittings included. */
  double now() {
    return earlierSeconds + clock.seconds();
  }

  synchronized void save() {
    journal.put(unsaved);
    unsaved.clear();
  }

  private void reviveDuplicates() {
    List.copyOf(entries.values()).forEach(this::revive);
  }

  /**
   * Makes a duplicate a candidate again if its twin is banned. A pinned one also takes over from a
   * twin that was never run, and may never be.
   */
  @CanIgnoreReturnValue
  private boolean revive(Entry entry) {
    Trial trial = entry.trial();
    if (trial.status() != Trial.Status.DUPLICATE) {
      return false;
    }
    String digest = trial.file() + "/" + (entry.code().isEmpty() ? entry.ir() : entry.code());
    String holder = holders.get(digest);
    // The baseline holds only code, so IR without a holder has lost its twin.
    boolean free =
        holder == null
            ? entry.code().isEmpty()
            : isBanned(holder)
                || (trial.pinned()
                    && named(holder)
                        .filter(twin -> twin.status() == Trial.Status.PREDICTED && !twin.pinned())
                        .isPresent());
    if (!free || !allowed.test(trial.optimization())) {
      return false;
    }
    holders.put(digest, trial.name());
    put(
        new Entry(
            trial.settled(Trial.Status.PREDICTED, "", now()),
            entry.ir(),
            entry.code(),
            entry.features()));
    return true;
  }

  /** One that failed does not count: its code is as bad by any other list. */
  private boolean isBanned(String name) {
    return named(name)
        .filter(trial -> !FAILURES.contains(trial.status()))
        .filter(trial -> !allowed.test(trial.optimization()))
        .isPresent();
  }

  private Optional<Trial> named(String name) {
    return Optional.ofNullable(numbersByName.get(name)).map(this::trial);
  }

  private Entry put(Entry entry) {
    index(entry);
    unsaved.put(Integer.toString(entry.trial().number()), entry);
    listener.trial(entry.trial());
    return entry;
  }

  private void index(Entry entry) {
    entries.put(entry.trial().number(), entry);
    numbersByName.put(entry.trial().name(), entry.trial().number());
    numbers.put(Candidate.of(entry.trial()), entry.trial().number());
  }
}
