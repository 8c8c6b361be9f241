package dev.hotloop.shell.window.layout;

import dev.hotloop.shell.window.controls.Controls;
import dev.hotloop.shell.window.settings.Settings;
import dev.hotloop.viewer.plugin.Dock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.css.PseudoClass;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ToolBar;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The docks of one side, as tabs. Shut, it leaves a strip of their titles. */
final class DockGroup extends BorderPane {
  private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");
  private static final double SMALLEST = 120;

  /** Only the user's own choice is remembered; plugins and documents overrule it for a while. */
  enum ForNow {
    AS_CHOSEN,
    OPEN,
    SHUT
  }

  private final Dock.Side side;
  private final List<Dock> docks;
  private final Settings settings;
  private final String key;
  private final Map<Dock, Button> tabs = new LinkedHashMap<>();
  private final StackPane content = new StackPane();
  private final BorderPane body = new BorderPane(content);
  private final VBox rail = new VBox();
  private final Region handle = new Region();
  private final Button toggle;
  private Dock current;
  private double available;
  private double chosenSize;
  private boolean roomy = true;
  private ForNow forNow = ForNow.AS_CHOSEN;

  DockGroup(Dock.Side side, List<Dock> docks, Settings settings) {
    this.side = side;
    this.docks = docks;
    this.settings = settings;
    String name = side.name().toLowerCase(Locale.ROOT);
    key = "dock." + name;
    current = docks.getFirst();
    chosenSize = settings.number(key + ".size").orElse(0);
    setId(name + "-docks");
    getStyleClass().add("dock-group");
    toggle =
        Controls.iconButton(
            Controls.action(
                "toggle-" + name,
                "Hide",
                Feather.MINUS,
                "Hide or show the " + name,
                null,
                this::toggle));
    body.setTop(header());
    rail.getStyleClass().add("dock-rail");
    content.setMinSize(0, 0);
    var clip = new Rectangle();
    clip.widthProperty().bind(content.widthProperty());
    clip.heightProperty().bind(content.heightProperty());
    content.setClip(clip);
    addHandle();
    update();
  }

  private Node header() {
    var titles = new ToolBar();
    for (Dock dock : docks) {
      Button tab = tab(dock, "tab-");
      tabs.put(dock, tab);
      titles.getItems().add(tab);
      Button upright = tab(dock, "rail-");
      upright.setRotate(side == Dock.Side.NAVIGATOR ? -90 : 90);
      rail.getChildren().add(new Group(upright));
    }
    HBox.setHgrow(titles, Priority.ALWAYS);
    var header = new HBox(titles, toggle);
    header.getStyleClass().add("dock-header");
    return header;
  }

  private Button tab(Dock dock, String idPrefix) {
    var tab = new Button(dock.title());
    tab.setId(idPrefix + dock.id());
    tab.getStyleClass().setAll("dock-tab");
    tab.setOnAction(_ -> {
      current = dock;
      choose(true);
    });
    return tab;
  }

  private void addHandle() {
    handle.getStyleClass().add("dock-handle");
    handle.setCursor(side == Dock.Side.PANEL ? Cursor.V_RESIZE : Cursor.H_RESIZE);
    handle.setOnMouseDragged(event -> {
      Point2D at = sceneToLocal(event.getSceneX(), event.getSceneY());
      chosenSize =
          Math.max(
              SMALLEST,
              switch (side) {
                case NAVIGATOR -> at.getX();
                case INSPECTOR -> getWidth() - at.getX();
                case PANEL -> getHeight() - at.getY();
              });
      update();
    });
    handle.setOnMouseReleased(event -> {
      if (event.getClickCount() == 2) {
        chosenSize = 0;
        update();
      }
      settings.put(key + ".size", chosenSize);
    });
    switch (side) {
      case NAVIGATOR -> setRight(handle);
      case INSPECTOR -> setLeft(handle);
      case PANEL -> setTop(handle);
    }
  }

  /**
   * Follows the window's size.
   *
   * @param roomy whether to be open where the user has not chosen
   */
  void fit(double available, boolean roomy) {
    this.available = available;
    this.roomy = roomy;
    update();
  }

  boolean isRoomy() {
    return roomy;
  }

  /** Shuts the group until {@link #end} or the user opens it. */
  void giveWay() {
    forNow = ForNow.SHUT;
    update();
  }

  /** Goes back to what the user chose, if the group is in this state. */
  void end(ForNow state) {
    if (forNow == state) {
      forNow = ForNow.AS_CHOSEN;
      update();
    }
  }

  /** Makes the dock with this id the current one, if it is one of this group's. */
  void select(String dockId, boolean open) {
    docks.stream()
        .filter(dock -> dock.id().equals(dockId))
        .findFirst()
        .ifPresent(dock -> {
          current = dock;
          forNow = open ? ForNow.OPEN : forNow;
          update();
        });
  }

  void toggle() {
    choose(!isOpen());
  }

  private void choose(boolean open) {
    if (open != isOpen()) {
      forNow = ForNow.AS_CHOSEN;
      settings.put(key + ".open", open);
    }
    update();
  }

  private boolean isOpen() {
    return forNow == ForNow.AS_CHOSEN
        ? settings.flag(key + ".open").orElse(roomy)
        : forNow == ForNow.OPEN;
  }

  private double size() {
    if (chosenSize > 0) {
      return Math.min(chosenSize, available * (side == Dock.Side.PANEL ? 0.75 : 0.42));
    }
    return Math.round(
        switch (side) {
          case NAVIGATOR -> Math.clamp(available * 0.24, 280, 420);
          case INSPECTOR -> Math.clamp(available * 0.2, 240, 360);
          case PANEL -> Math.clamp(available * 0.27, 220, 340);
        });
  }

  private void update() {
    boolean open = isOpen();
    List<Node> shown = open ? List.of(current.content()) : List.of();
    if (!content.getChildren().equals(shown)) {
      content.getChildren().setAll(shown);
    }
    tabs.forEach((dock, tab) -> tab.pseudoClassStateChanged(CURRENT, open && dock.equals(current)));
    ((FontIcon) toggle.getGraphic())
        .setIconCode(
            switch (side) {
              case NAVIGATOR -> Feather.CHEVRONS_LEFT;
              case INSPECTOR -> Feather.CHEVRONS_RIGHT;
              case PANEL -> open ? Feather.CHEVRONS_DOWN : Feather.CHEVRONS_UP;
            });
    handle.setMouseTransparent(!open);
    setCenter(open || side == Dock.Side.PANEL ? body : rail);
    double size = open ? size() : USE_COMPUTED_SIZE;
    if (side == Dock.Side.PANEL) {
      setMinHeight(0);
      setPrefHeight(size);
    } else {
      setMinSize(0, 0);
      setPrefWidth(size);
    }
  }
}
