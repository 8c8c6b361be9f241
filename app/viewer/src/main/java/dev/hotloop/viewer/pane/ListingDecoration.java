package dev.hotloop.viewer.pane;

import dev.hotloop.core.code.Anchor;
import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.code.Finding;
import dev.hotloop.core.code.Layer;
import dev.hotloop.core.code.Listing;
import dev.hotloop.viewer.link.CodeIndex;
import dev.hotloop.viewer.link.IndexedListing;
import dev.hotloop.viewer.link.Links;
import dev.hotloop.viewer.link.SourceLine;
import dev.hotloop.viewer.rows.Brush;
import dev.hotloop.viewer.rows.Decoration;
import dev.hotloop.viewer.rows.Ink;
import dev.hotloop.viewer.rows.Viewport;
import dev.hotloop.viewer.syntax.LineText;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Paints a listing's bands, marks, heat, metrics and findings. */
final class ListingDecoration implements Decoration {
  private static final double HEADING_HEIGHT = 19;
  private static final double ROW = Brush.ROW_HEIGHT;
  private static final double PADDING = 3;

  private final CodeIndex index;
  private final ListingRows rows;
  private final IndexedListing listing;
  private final Supplier<Links> links;
  private final Supplier<@Nullable String> bandedFile;
  private GutterLayout layout;
  private double laidOutFor = -1;

  /** The lines of {@code bandedFile}, and their code, get paired colour bands. */
  ListingDecoration(
      CodeIndex index,
      ListingRows rows,
      Supplier<Links> links,
      Supplier<@Nullable String> bandedFile) {
    this.index = index;
    this.rows = rows;
    this.links = links;
    this.bandedFile = bandedFile;
    listing = rows.listing();
    layout = GutterLayout.of(listing, List.of(), 0);
  }

  GutterLayout layout() {
    return layout;
  }

  @Override
  public double layOutGutter(double viewWidth) {
    if (viewWidth != laidOutFor) {
      laidOutFor = viewWidth;
      layout = GutterLayout.of(listing, index.metrics(listing.layer()), viewWidth);
    }
    return layout.width();
  }

  @Override
  public double headingHeight() {
    return index.metrics(listing.layer()).isEmpty() ? 0 : HEADING_HEIGHT;
  }

  @Override
  public void paint(Brush brush, Viewport view) {
    BitSet matches = links.get().matchesIn(listing);
    BitSet range = links.get().rangeIn(listing);
    for (int row = view.first(); row < view.end(); row++) {
      int line = rows.line(row);
      double y = view.y(row);
      if (row == view.cursor() || matches.get(line)) {
        brush.fill(row == view.cursor() ? Ink.SELECTED : Ink.LINKED, 0, y, view.width(), ROW);
      } else if (listing.line(line).kind() == Listing.Kind.FUNCTION) {
        brush.fill(Ink.SUBTLE, 0, y, view.width(), ROW);
      } else {
        band(line).ifPresent(ink -> brush.fill(ink, view.gutter(), y, view.width(), ROW));
      }
      paintTints(brush, view, row, line);
      if (range.get(line) || isLabelWithin(range, line)) {
        brush.fill(Ink.ACCENT, view.gutter() - 2, y, 2, ROW);
      }
      if (listing.isAddressable(line)) {
        paintValues(brush, line, y, row == view.cursor() || matches.get(line));
      }
      List<Finding> findings = listing.findings().get(line);
      if (findings != null) {
        paintMarker(brush, findings.getFirst().severity(), layout.markerRight() - 5.5, y + ROW / 2);
      }
    }
    if (layout.lanes() > 0) {
      new JumpArrows(brush, view, rows, layout.lanes()).paint();
    }
    if (view.top() > 0) {
      paintHeadings(brush, view);
    }
  }

  @Override
  public void mark(Marks marks) {
    listing
        .peaks()
        .forEach(line ->
            marks.major(
                rows.row(line), Ink.heat(index.relativeHeat(listing, line)), listing.heat(line)));
    links.get().matchesIn(listing).stream()
        .forEach(line -> marks.minor(rows.row(line), Ink.ACCENT, 0));
  }

  /** Labels have no address, and would otherwise cut a loop's bracket into pieces. */
  private boolean isLabelWithin(BitSet range, int line) {
    return line > 0 && !listing.isAddressable(line) && range.get(line - 1) && range.get(line + 1);
  }

  private Optional<Ink> band(int line) {
    String file = bandedFile.get();
    // Tints could not be told from bands.
    if (file == null || index.hasTints()) {
      return Optional.empty();
    }
    Stream<SourceLine> candidates =
        listing.layer() == Layer.SOURCE
            ? Stream.of(new SourceLine(file, line + 1)).filter(index::hasCode)
            : listing.line(line).origin().frames().stream().map(SourceLine::of);
    return candidates
        .filter(source -> source.line() > 0 && source.file().equals(file))
        .findFirst()
        .map(source -> Ink.band(source.line()));
  }

  private void paintTints(Brush brush, Viewport view, int row, int line) {
    String text = listing.line(line).text();
    for (Annotations.Tint tint : listing.tints(line)) {
      if (tint.to() <= text.length()) {
        brush.fillColumns(
            Ink.tint(tint.tone()),
            view,
            row,
            LineText.shown(text.substring(0, tint.from())).length(),
            LineText.shown(text.substring(0, tint.to())).length());
      }
    }
  }

  private void paintValues(Brush brush, int line, double y, boolean marked) {
    Anchor anchor = listing.anchor(line);
    double heat = index.relativeHeat(listing, line);
    if (heat > 0) {
      brush.fill(Ink.heat(heat), 0, y, GutterLayout.HEAT_WIDTH, ROW);
      if (!layout.slots().isEmpty()) {
        GutterLayout.Slot first = layout.slots().getFirst();
        brush.wash(
            Ink.heat(heat),
            first.left() + 1,
            y + 1,
            Math.rint(heat * (first.right() - first.left() - 1)),
            ROW - 2);
      }
    }
    if (layout.positionRight() > 0) {
      brush.value(
          marked ? Ink.TEXT : Ink.FAINT,
          GutterLayout.position(listing.layer(), anchor.position()),
          layout.positionRight() - PADDING,
          y);
    }
    for (GutterLayout.Slot slot : layout.slots()) {
      Annotations.Cell cell = slot.metric().column().cells().get(anchor);
      if (cell != null) {
        Ink faint = marked ? Ink.MUTED : Ink.FAINT;
        brush.value(cell.faint() ? faint : Ink.TEXT, cell.text(), slot.right() - PADDING, y);
      }
    }
  }

  private void paintHeadings(Brush brush, Viewport view) {
    brush.fill(Ink.BACKGROUND, 0, 0, view.width(), view.top());
    brush.fill(Ink.BORDER, 0, view.top() - 1, view.width(), 1);
    layout
        .slots()
        .forEach(slot -> brush.heading(slot.metric().column().title(), slot.right() - PADDING));
    if (!layout.hidden().isEmpty()) {
      String more = "+" + layout.hidden().size();
      brush.heading(more, layout.slots().getLast().right() + 4 + Brush.headingWidth(more));
    }
  }

  private static void paintMarker(Brush brush, Finding.Severity severity, double x, double y) {
    switch (severity) {
      case GOOD -> brush.line(Ink.GOOD, 1.8, x - 4, y, x - 1.5, y + 3, x + 4, y - 3.5);
      case INFO -> brush.dot(Ink.INFO, x, y, 2.5);
      case WARNING -> brush.shape(Ink.WARNING, x, y - 4.5, x + 5, y + 4.5, x - 5, y + 4.5);
      case ERROR -> brush.shape(Ink.ERROR, x, y - 5, x + 5, y, x, y + 5, x - 5, y);
    }
  }
}
