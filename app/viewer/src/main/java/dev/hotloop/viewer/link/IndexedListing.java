package dev.hotloop.viewer.link;

import dev.hotloop.core.code.Anchor;
import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.code.Finding;
import dev.hotloop.core.code.Layer;
import dev.hotloop.core.code.Listing;
import dev.hotloop.core.code.Origin;
import dev.hotloop.viewer.syntax.Lexer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A listing with what it takes to answer a click at once. Unchanging once its index is built. */
public final class IndexedListing {
  /** More than the tallest screen has pixels for. */
  private static final int STRETCHES = 2000;

  private final Listing listing;
  private final Positions positions;
  private final Lexer lexer;
  private final JumpLanes jumps;
  private final RowMap withoutDebug;
  private final Map<SourceLine, int[]> linesThrough = new HashMap<>();
  private final Map<String, Listing.Section> functions = new HashMap<>();
  private final Map<Integer, List<Finding>> findings = new HashMap<>();
  private final Map<Integer, List<Annotations.Tint>> tints = new HashMap<>();
  private final float[] heat;
  private final int[] peaks;
  private final BitSet hotLines = new BitSet();

  IndexedListing(Listing listing) {
    this.listing = listing;
    positions = new Positions(listing);
    lexer = Lexer.of(listing);
    jumps = new JumpLanes(listing);
    withoutDebug = RowMap.withoutDebug(listing);
    heat = new float[listing.lines().size()];
    peaks = new int[Math.min(heat.length, STRETCHES)];
    Arrays.setAll(peaks, stretch -> (int) Math.ceilDiv((long) stretch * heat.length, peaks.length));
    listing.functions().forEach(function -> functions.putIfAbsent(function.symbol(), function));
    var lines = new HashMap<SourceLine, IntStream.Builder>();
    for (int line = 0; line < size(); line++) {
      if (line(line).kind() != Listing.Kind.DEBUG) {
        for (Origin.Frame frame : line(line).origin().frames()) {
          lines.computeIfAbsent(SourceLine.of(frame), _ -> IntStream.builder()).add(line);
        }
      }
    }
    lines.forEach((source, found) -> linesThrough.put(source, found.build().toArray()));
  }

  public Listing listing() {
    return listing;
  }

  public Layer layer() {
    return listing.layer();
  }

  public String name() {
    return listing.name();
  }

  public int size() {
    return listing.lines().size();
  }

  public Listing.Line line(int line) {
    return listing.lines().get(line);
  }

  public Anchor anchor(int line) {
    return new Anchor(layer(), name(), positions.of(line));
  }

  /** Whether annotations can address this very line; in assembly, only instructions. */
  public boolean isAddressable(int line) {
    return layer() != Layer.ASSEMBLY || Positions.isInstruction(line(line));
  }

  /** The last line number, or the highest address. */
  public long highestPosition() {
    return positions.highest();
  }

  public Lexer lexer() {
    return lexer;
  }

  public JumpLanes jumps() {
    return jumps;
  }

  public RowMap rows(boolean withDebug) {
    return withDebug ? RowMap.all(listing) : withoutDebug;
  }

  public double heat(int line) {
    return heat[line];
  }

  public IntStream hotLines() {
    return hotLines.stream();
  }

  /** The hottest line of each short stretch: all that a map of the whole listing can show. */
  public IntStream peaks() {
    return Arrays.stream(peaks).filter(line -> heat[line] > 0);
  }

  /** The findings of each line that has any, most urgent first. */
  public Map<Integer, List<Finding>> findings() {
    return findings;
  }

  public Optional<Listing.Section> function(int line) {
    List<Listing.Section> all = listing.functions();
    int found =
        Collections.binarySearch(
            all,
            new Listing.Section("", "", line, line),
            Comparator.comparingInt(Listing.Section::start));
    int before = found >= 0 ? found : -found - 2;
    return before >= 0 && line < all.get(before).end()
        ? Optional.of(all.get(before))
        : Optional.empty();
  }

  Optional<Listing.Section> function(String symbol) {
    return Optional.ofNullable(functions.get(symbol));
  }

  /** The lines that come from a source line, or were inlined through it. */
  IntStream linesThrough(SourceLine source) {
    int[] lines = linesThrough.get(source);
    return lines == null ? IntStream.empty() : Arrays.stream(lines);
  }

  public boolean hasCodeOf(SourceLine source) {
    return linesThrough.containsKey(source);
  }

  Positions positions() {
    return positions;
  }

  void setHeat(int line, double share) {
    heat[line] = (float) share;
    hotLines.set(line);
    int stretch = (int) ((long) line * peaks.length / heat.length);
    if (heat[line] > heat[peaks[stretch]]) {
      peaks[stretch] = line;
    }
  }

  void addFinding(int line, Finding finding) {
    findings.computeIfAbsent(line, _ -> new ArrayList<>()).add(finding);
  }

  public List<Annotations.Tint> tints(int line) {
    return tints.getOrDefault(line, List.of());
  }

  void addTint(int line, Annotations.Tint tint) {
    tints.computeIfAbsent(line, _ -> new ArrayList<>()).add(tint);
  }
}
