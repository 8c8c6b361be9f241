package dev.hotloop.shell.window;

import atlantafx.base.theme.Styles;
import dev.hotloop.core.project.Target;
import dev.hotloop.shell.window.controls.Controls;
import dev.hotloop.shell.window.settings.RecentProjects;
import dev.hotloop.shell.window.workbench.ProjectSession;
import dev.hotloop.viewer.plugin.PluginAction;
import dev.hotloop.viewer.theme.Theme;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.Separator;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToolBar;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The bar at the top: the window's commands around those of the open project. */
final class Toolbar extends ToolBar {
  private static final String THIS_MACHINE = "This machine";

  private final WindowCommands commands;
  private final List<Node> leading;
  private final List<Node> trailing;
  private final List<MenuItem> needProject;

  Toolbar(
      WindowCommands commands,
      RecentProjects recents,
      ObservableValue<Theme> theme,
      Consumer<Path> open) {
    this.commands = commands;
    getStyleClass().add("main-toolbar");
    needProject = List.of(item(commands.projectSettings), item(commands.closeProject));
    MenuButton openMenu = menu("open-menu", "Open", Feather.FOLDER);
    commands.waysToStart().forEach(action -> openMenu.getItems().add(item(action)));
    openMenu.getItems().add(new SeparatorMenuItem());
    openMenu.getItems().addAll(needProject);
    openMenu.getItems().add(item(commands.quit));

    MenuButton recentMenu = menu("recent-menu", "Recent", Feather.CLOCK);
    recents
        .entries()
        .subscribe(entries -> {
          recentMenu.setDisable(entries.isEmpty());
          recentMenu.getItems().setAll(entries.stream().map(entry -> item(entry, open)).toList());
        });

    Button themeButton = Controls.iconButton(commands.theme);
    theme.subscribe(now ->
        themeButton.setGraphic(new FontIcon(now == Theme.DARK ? Feather.SUN : Feather.MOON)));
    leading = List.of(openMenu, recentMenu);
    trailing = List.of(themeButton, Controls.iconButton(commands.help));
    setSession(null);
    widthProperty().subscribe(this::fit);
  }

  void setSession(@Nullable ProjectSession session) {
    needProject.forEach(item -> item.setDisable(session == null));
    var items = new ArrayList<>(leading);
    if (session == null) {
      items.add(Controls.spacer());
    } else {
      items.addAll(
          List.of(
              new Separator(Orientation.VERTICAL),
              targetChooser(session),
              new Separator(Orientation.VERTICAL)));
      for (PluginAction action : session.actions()) {
        Button button = Controls.button(commands.inProject(action));
        if (action.equals(session.actions().getFirst())) {
          button.getStyleClass().setAll("button", Styles.ACCENT);
        }
        items.add(action.more().isEmpty() ? button : withMenu(button, action));
      }
      items.addAll(
          List.of(
              Controls.spacer(),
              session.searchBox(),
              Controls.iconButton(commands.projectSettings)));
    }
    items.addAll(trailing);
    getItems().setAll(items);
    fit();
  }

  /** Where the labels do not fit, the plain buttons keep only their icons, the last one first. */
  private void fit() {
    List<Button> plain =
        getItems().stream()
            .filter(item ->
                item instanceof Button button
                    && button.getStyleClass().contains(Styles.FLAT)
                    && !button.getStyleClass().contains("icon-only"))
            .map(Button.class::cast)
            .toList();
    applyCss();
    plain.forEach(button -> button.setContentDisplay(ContentDisplay.LEFT));
    for (Button button : plain.reversed()) {
      if (getWidth() > 0 && computePrefWidth(-1) > getWidth()) {
        button.setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
      }
    }
  }

  private static Node withMenu(Button button, PluginAction action) {
    var more = new MenuButton();
    more.setId(action.id() + "-more");
    more.setAccessibleText("More for " + action.label());
    more.getStyleClass()
        .add(button.getStyleClass().contains(Styles.ACCENT) ? Styles.ACCENT : Styles.FLAT);
    more.setMaxHeight(Double.MAX_VALUE);
    more.getItems().setAll(action.more());
    var pair = new HBox(button, more);
    pair.getStyleClass().add("split-action");
    return pair;
  }

  private static MenuButton targetChooser(ProjectSession session) {
    MenuButton chooser = menu("target", THIS_MACHINE, Feather.CPU);
    chooser.setMnemonicParsing(false);
    chooser.setTooltip(new Tooltip("Where the program runs"));
    chooser
        .textProperty()
        .bind(session.target().map(name -> name.equals(Target.LOCAL.name()) ? THIS_MACHINE : name));
    var manage = new MenuItem("Targets…");
    manage.setId("targets-item");
    manage.setOnAction(_ -> session.showTargets());
    Runnable list =
        () -> {
          chooser
              .getItems()
              .setAll(
                  session
                      .workspace()
                      .project()
                      .allTargets()
                      .map(target -> item(target, session))
                      .toList());
          chooser.getItems().addAll(new SeparatorMenuItem(), manage);
        };
    list.run();
    chooser.setOnShowing(_ -> list.run());
    return chooser;
  }

  private static MenuItem item(Target target, ProjectSession session) {
    var item =
        new RadioMenuItem(
            target.equals(Target.LOCAL)
                ? THIS_MACHINE
                    + " ("
                    + System.getProperty("os.arch")
                    + ", "
                    + Runtime.getRuntime().availableProcessors()
                    + " CPUs)"
                : target.name() + " (" + target.describe() + ")");
    item.setMnemonicParsing(false);
    item.setSelected(target.name().equals(session.target().getValue()));
    item.setOnAction(_ -> session.chooseTarget(target.name()));
    return item;
  }

  private static MenuButton menu(String id, String label, Ikon icon) {
    var menu = new MenuButton(label, new FontIcon(icon));
    menu.setId(id);
    menu.getStyleClass().add(Styles.FLAT);
    return menu;
  }

  private static MenuItem item(PluginAction action) {
    var item = new MenuItem(action.label(), new FontIcon(action.icon()));
    item.setId(action.id() + "-item");
    item.setAccelerator(action.shortcut());
    item.setOnAction(_ -> action.run().run());
    return item;
  }

  private static MenuItem item(RecentProjects.Entry entry, Consumer<Path> open) {
    var item = new MenuItem(entry.name() + "  –  " + Controls.shortPath(entry.path()));
    item.setMnemonicParsing(false);
    item.setOnAction(_ -> open.accept(entry.path()));
    return item;
  }
}
