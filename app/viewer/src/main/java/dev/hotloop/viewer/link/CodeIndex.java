package dev.hotloop.viewer.link;

import dev.hotloop.core.code.Anchor;
import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.core.code.Finding;
import dev.hotloop.core.code.Layer;
import dev.hotloop.core.code.Listing;
import dev.hotloop.core.code.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A snapshot joined with its annotations. Build it off the JavaFX thread; it never changes. */
public final class CodeIndex {
  /** A column as one layer shows it, with the length of its longest value there. */
  public record Metric(Annotations.Column column, int characters) {}

  private record Name(Layer layer, String listing) {}

  private final Annotations annotations;
  private final Map<Layer, List<IndexedListing>> listings = new EnumMap<>(Layer.class);
  private final Map<Name, IndexedListing> byName = new HashMap<>();
  private final Map<Layer, List<Metric>> metrics = new EnumMap<>(Layer.class);
  private final Map<Layer, List<Place>> hottestFirst = new EnumMap<>(Layer.class);

  public CodeIndex(CodeSnapshot code, Annotations annotations) {
    this.annotations = annotations;
    for (Layer layer : Layer.values()) {
      List<IndexedListing> all = code.listings(layer).stream().map(IndexedListing::new).toList();
      listings.put(layer, all);
      all.forEach(listing -> byName.putIfAbsent(new Name(layer, listing.name()), listing));
    }
    indexHeat();
    annotations.columns().forEach(this::indexColumn);
    annotations
        .tints()
        .forEach(
            tint -> place(tint.anchor()).ifPresent(at -> at.listing().addTint(at.line(), tint)));
    Stream.concat(annotations.findings().stream(), code.remarks().stream())
        .distinct()
        .sorted(Comparator.comparing(Finding::severity).reversed())
        .forEach(finding ->
            place(finding.anchor()).ifPresent(at -> at.listing().addFinding(at.line(), finding)));
  }

  public List<IndexedListing> listings(Layer layer) {
    return listings.getOrDefault(layer, List.of());
  }

  public Optional<IndexedListing> listing(Layer layer, String name) {
    return Optional.ofNullable(byName.get(new Name(layer, name)));
  }

  public Optional<Place> place(Anchor anchor) {
    IndexedListing listing = byName.get(new Name(anchor.layer(), anchor.listing()));
    int line = listing == null ? -1 : listing.positions().lineAt(anchor.position());
    return listing == null || line < 0 ? Optional.empty() : Optional.of(new Place(listing, line));
  }

  /** The source line of a frame, if its file is in the snapshot and the line is not generated. */
  public Optional<Place> place(Origin.Frame frame) {
    return place(Anchor.source(frame.location().file(), frame.location().line()));
  }

  public List<Metric> metrics(Layer layer) {
    return metrics.getOrDefault(layer, List.of());
  }

  /** The lines of a layer that have any heat, hottest first. */
  public List<Place> hotLines(Layer layer) {
    return hottestFirst.getOrDefault(layer, List.of());
  }

  /** A line's heat as a fraction of the greatest in its layer. */
  public double relativeHeat(IndexedListing listing, int line) {
    double heat = listing.heat(line);
    return heat > 0 ? heat / hotLines(listing.layer()).getFirst().heat() : 0;
  }

  /** Whether any IR or assembly comes from a source line. */
  public boolean hasCode(SourceLine source) {
    return Stream.concat(listings(Layer.ASSEMBLY).stream(), listings(Layer.IR).stream())
        .anyMatch(listing -> listing.hasCodeOf(source));
  }

  /** The lines of a layer that come from a source line, or were inlined through it. */
  Stream<Place> through(Layer layer, SourceLine source) {
    return listings(layer).stream()
        .flatMap(
            listing -> listing.linesThrough(source).mapToObj(line -> new Place(listing, line)));
  }

  /** The function that holds a line; in source, as the line's code says. */
  public Optional<String> functionName(Place place) {
    if (place.layer() != Layer.SOURCE) {
      return place.listing().function(place.line()).map(Listing.Section::name);
    }
    var source = new SourceLine(place.listing().name(), place.line() + 1);
    return Stream.of(Layer.ASSEMBLY, Layer.IR)
        .flatMap(layer -> through(layer, source))
        .flatMap(code -> code.origin().frames().stream())
        .filter(frame -> SourceLine.of(frame).equals(source))
        .map(Origin.Frame::function)
        .findFirst();
  }

  /** The first line of a function. */
  Optional<Place> function(Layer layer, String symbol) {
    return listings(layer).stream()
        .flatMap(
            listing -> listing.function(symbol).map(f -> new Place(listing, f.start())).stream())
        .findFirst();
  }

  List<Annotations.Range> ranges() {
    return annotations.ranges();
  }

  public Optional<Annotations.Range> range(@Nullable String id) {
    return ranges().stream().filter(range -> range.id().equals(id)).findFirst();
  }

  private void indexHeat() {
    for (Map.Entry<Anchor, Double> entry : annotations.heat().entrySet()) {
      if (entry.getValue().floatValue() > 0) {
        place(entry.getKey()).ifPresent(at -> at.listing().setHeat(at.line(), entry.getValue()));
      }
    }
    for (Layer layer : Layer.values()) {
      hottestFirst.put(
          layer,
          byHeat(
              listings(layer).stream()
                  .flatMap(listing -> listing.hotLines().mapToObj(line -> new Place(listing, line)))
                  .toList()));
    }
  }

  /** Sorts plain numbers, which is many times quicker: positive floats order as their bits do. */
  private static List<Place> byHeat(List<Place> places) {
    long[] keys = new long[places.size()];
    Arrays.setAll(keys, i -> (long) -Float.floatToIntBits((float) places.get(i).heat()) << 32 | i);
    Arrays.sort(keys);
    return Arrays.stream(keys).mapToObj(key -> places.get((int) key)).toList();
  }

  private void indexColumn(Annotations.Column column) {
    var longest = new EnumMap<Layer, Integer>(Layer.class);
    column
        .cells()
        .forEach((at, cell) -> longest.merge(at.layer(), cell.text().length(), Math::max));
    longest.forEach((layer, length) ->
        metrics.computeIfAbsent(layer, _ -> new ArrayList<>()).add(new Metric(column, length)));
  }

  public boolean hasTints() {
    return !annotations.tints().isEmpty();
  }
}
