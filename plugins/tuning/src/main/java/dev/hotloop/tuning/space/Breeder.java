package dev.hotloop.tuning.space;

import dev.hotloop.tuning.space.Change.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Draws, mutates and crosses sets of changes. */
final class Breeder {
  private static final double POLLY_SHARE = 0.55;
  private static final double EARLY_SHARE = 0.12;

  /** Beyond this many changes a mutation mostly takes some away. */
  private static final int CROWDED = 16;

  private final List<Knob> knobs;
  private final boolean polly;
  private final Map<Change, Knob> owners = new HashMap<>();

  Breeder(List<Knob> knobs, boolean polly) {
    this.knobs = knobs;
    this.polly = polly;
    knobs.forEach(knob -> knob.settings().forEach(setting -> owners.put(setting, knob)));
  }

  List<Change> random(RandomGenerator random) {
    var changes = new ArrayList<Change>();
    double scale = random.nextDouble(0.6, 1.5);
    if (polly && random.nextDouble() < POLLY_SHARE) {
      addPolly(changes, random);
      // Polly's gain is easily spoilt by what the other knobs do to its loops.
      scale *= 0.5;
    }
    draw(changes, "", scale, random);
    return changes;
  }

  List<Change> mutate(List<Change> parent, RandomGenerator random) {
    var changes = new ArrayList<>(parent);
    do {
      double roll = random.nextDouble();
      if (polly && roll < 0.06) {
        switchPolly(changes, random);
      } else if (!changes.isEmpty() && roll < (changes.size() > CROWDED ? 0.6 : 0.2)) {
        changes.remove(random.nextInt(changes.size()));
      } else if (roll > 0.5 || !adjust(changes, random)) {
        add(changes, random);
      }
    } while (random.nextDouble() < 0.5);
    return changes;
  }

  /** Keeps what the parents share, and takes each other subject from either. */
  List<Change> cross(List<Change> a, List<Change> b, RandomGenerator random) {
    Map<String, Change> first = bySubject(a);
    Map<String, Change> second = bySubject(b);
    boolean both = hasPolly(a) && hasPolly(b);
    // Polly's options belong together, so a parent without Polly does not thin them out.
    Map<String, Change> pollyParent = hasPolly(a) ? first : second;
    boolean keepPolly = random.nextDouble() < 0.75;
    var child = new ArrayList<Change>();
    for (String subject :
        Stream.concat(first.keySet().stream(), second.keySet().stream()).distinct().toList()) {
      Change change = (random.nextBoolean() ? first : second).get(subject);
      if (!both && (subject.equals(Kind.POLLY.name()) || subject.startsWith("polly-"))) {
        change = keepPolly ? pollyParent.get(subject) : null;
      }
      if (change != null) {
        child.add(change);
      }
    }
    return child;
  }

  private void switchPolly(List<Change> changes, RandomGenerator random) {
    if (!hasPolly(changes)) {
      addPolly(changes, random);
    } else if (random.nextBoolean()) {
      set(changes, changes.contains(Change.POLLY_LATE) ? Change.POLLY_EARLY : Change.POLLY_LATE);
    } else {
      changes.removeIf(change -> change.kind() == Kind.POLLY);
    }
  }

  private void addPolly(List<Change> changes, RandomGenerator random) {
    changes.add(random.nextDouble() < EARLY_SHARE ? Change.POLLY_EARLY : Change.POLLY_LATE);
    draw(changes, Outline.POLLY_PASS, 1, random);
  }

  /** Gives each knob that needs just this pass its chance. */
  private void draw(List<Change> changes, String needs, double scale, RandomGenerator random) {
    for (Knob knob : knobs) {
      if (knob.needs().equals(needs) && random.nextDouble(100) < knob.percent() * scale) {
        turn(changes, knob, random);
      }
    }
  }

  private void add(List<Change> changes, RandomGenerator random) {
    boolean ofPolly =
        random.nextDouble() < 0.55
            && changes.stream()
                .anyMatch(c -> c.kind() == Kind.POLLY || c.value().contains(Outline.POLLY_PASS));
    String needs = ofPolly ? Outline.POLLY_PASS : "";
    List<Knob> open = knobs.stream().filter(knob -> knob.needs().equals(needs)).toList();
    double left = random.nextDouble() * open.stream().mapToDouble(Knob::percent).sum();
    for (Knob knob : open) {
      left -= knob.percent();
      if (left < 0) {
        turn(changes, knob, random);
        return;
      }
    }
  }

  private void turn(List<Change> changes, Knob knob, RandomGenerator random) {
    changes.removeIf(knob.settings()::contains);
    set(changes, any(knob.settings(), random));
    if (knob.kind() != Kind.ADDED_PASS) {
      return;
    }
    draw(changes, knob.name(), 1, random);
    // Taking away one of O3's runs of the pass makes this a move.
    List<Knob> removals =
        knobs.stream()
            .filter(other -> other.kind() == Kind.REMOVED_PASS && other.name().equals(knob.name()))
            .toList();
    if (!removals.isEmpty() && random.nextDouble() < 0.25) {
      turn(changes, any(removals, random), random);
    }
  }

  /** Moves one setting to a nearby one; false if there is none to move. */
  private boolean adjust(List<Change> changes, RandomGenerator random) {
    List<Change> graded = changes.stream().filter(change -> !nearby(change).isEmpty()).toList();
    if (graded.isEmpty()) {
      return false;
    }
    Change old = any(graded, random);
    changes.remove(old);
    set(changes, any(nearby(old), random));
    return true;
  }

  private List<Change> nearby(Change change) {
    Knob knob = owners.get(change);
    if (knob == null) {
      return List.of();
    }
    List<Change> settings = knob.settings();
    int from = Math.max(0, settings.indexOf(change) - 2);
    int to = Math.min(settings.size(), settings.lastIndexOf(change) + 3);
    return settings.subList(from, to).stream().filter(other -> !other.equals(change)).toList();
  }

  private static void set(List<Change> changes, Change change) {
    changes.removeIf(old -> old.subject().equals(change.subject()));
    changes.add(change);
  }

  private static boolean hasPolly(List<Change> changes) {
    return changes.stream().anyMatch(change -> change.kind() == Kind.POLLY);
  }

  private static Map<String, Change> bySubject(List<Change> changes) {
    var map = new LinkedHashMap<String, Change>();
    changes.forEach(change -> map.put(change.subject(), change));
    return map;
  }

  private static <T> T any(List<T> items, RandomGenerator random) {
    return items.get(random.nextInt(items.size()));
  }
}
