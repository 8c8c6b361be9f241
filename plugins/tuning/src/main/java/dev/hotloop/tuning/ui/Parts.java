package dev.hotloop.tuning.ui;

import dev.hotloop.core.measure.Comparison;
import java.util.Locale;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Small nodes that the panel and the document share. */
final class Parts {
  private Parts() {}

  static String stylesheet() {
    return Objects.requireNonNull(Parts.class.getResource("tuning.css")).toExternalForm();
  }

  static String suffix(Comparison.Side side) {
    return side.name().toLowerCase(Locale.ROOT);
  }

  /** The letter of a side, in that side's colour. */
  static Label badge(Comparison.Side side) {
    return fixed(label(side.name(), "side-badge", "side-" + suffix(side)));
  }

  /** Names hold underscores, so none marks a mnemonic. */
  static Label label(String text, String... styles) {
    var label = new Label(text);
    label.setMnemonicParsing(false);
    label.getStyleClass().addAll(styles);
    return label;
  }

  static Label wrapped(String text, String... styles) {
    Label label = label(text, styles);
    label.setWrapText(true);
    label.setMinHeight(Region.USE_PREF_SIZE);
    return label;
  }

  /** Keeps a node from being squeezed into an ellipsis. */
  static <T extends Region> T fixed(T node) {
    node.setMinWidth(Region.USE_PREF_SIZE);
    return node;
  }

  static <T extends Node> T withId(String id, T node) {
    node.setId(id);
    return node;
  }

  static Tooltip tooltip(String text) {
    var tooltip = new Tooltip(text.length() > 1500 ? text.substring(0, 1500) + "…" : text);
    tooltip.setWrapText(true);
    tooltip.setMaxWidth(640);
    tooltip.setShowDuration(javafx.util.Duration.INDEFINITE);
    return tooltip;
  }

  static Label tag(String text, String explanation, String... styles) {
    Label tag = label(text, styles);
    tag.getStyleClass().add("tag");
    tag.setTooltip(tooltip(explanation));
    return tag;
  }

  static Button button(String id, String text, Ikon icon, String description, Runnable action) {
    var button = fixed(withId(id, new Button(text, new FontIcon(icon))));
    button.setMnemonicParsing(false);
    button.setTooltip(new Tooltip(description));
    button.setOnAction(_ -> action.run());
    return button;
  }

  static MenuItem item(String id, String text, Runnable action) {
    var item = new MenuItem(text);
    item.setId(id);
    item.setMnemonicParsing(false);
    item.setOnAction(_ -> action.run());
    return item;
  }

  static ScrollPane scrolling(Node content) {
    var pane = new ScrollPane(content);
    pane.setFitToWidth(true);
    pane.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    return pane;
  }
}
