package dev.hotloop.cpi.ui;

import atlantafx.base.theme.Styles;
import dev.hotloop.core.code.Finding;
import dev.hotloop.core.code.SourceLoop;
import dev.hotloop.core.profile.Cost;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.core.project.BuildPlan;
import dev.hotloop.core.text.Formats;
import dev.hotloop.cpi.annotate.Focus;
import dev.hotloop.cpi.annotate.ProfileIndex;
import dev.hotloop.cpi.diagnose.Diagnosis;
import dev.hotloop.cpi.report.Labels;
import dev.hotloop.viewer.Selection;
import dev.hotloop.viewer.plugin.Workbench;
import dev.hotloop.viewer.theme.Themes;
import dev.hotloop.viewer.widgets.Buttons;
import dev.hotloop.viewer.widgets.Prose;
import dev.hotloop.viewer.widgets.SeverityIcon;
import dev.hotloop.viewer.widgets.ShareBar;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The figures of the selected loop, or of the selected line outside any loop. */
final class Inspector implements ProfilePane {
  private static final int MOST_INSTRUCTIONS = 6;
  private static final int MOST_REMARKS = 6;
  private static final int MOST_CAUSES = 3;
  private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");

  private final Workbench workbench;
  private final ScrollPane scroll = new ScrollPane();
  private final BorderPane box = new BorderPane(scroll);
  private @Nullable String shownLoop;

  Inspector(Workbench workbench, BooleanProperty raw, List<MenuItem> exports) {
    this.workbench = workbench;
    ToggleButton toggle =
        Bars.toggle(
            "raw-samples",
            "Raw samples",
            "Show instructions and lines as they were sampled, before the skid was corrected");
    toggle.selectedProperty().bindBidirectional(raw);
    var export = new MenuButton("Export", new FontIcon(Feather.UPLOAD));
    export.setId("export-menu");
    export.getStyleClass().add(Styles.FLAT);
    export.getItems().setAll(exports);
    var framed = new HBox(toggle);
    framed.getStyleClass().add("choices");
    box.setTop(Bars.of(framed, Buttons.spacer(), export));

    scroll.setId("inspector");
    scroll.setFitToWidth(true);
    scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
  }

  @Override
  public Node node() {
    return box;
  }

  @Override
  public void show(ProfileIndex index) {
    shownLoop = null;
  }

  @Override
  public void follow(ProfileIndex index, Selection selection, Focus focus) {
    Profile profile = index.profile();
    var sheet = new Sheet();
    var navigation = new Navigation(workbench, index);
    if (focus.loop() != null) {
      CostSheets.loop(sheet, index, focus.loop(), focus);
      addCauses(sheet, focus, navigation);
      addOptimize(sheet, focus.loop());
      CostSheets.loopDetails(sheet, index, focus.loop());
    } else if (focus.lineCost() != null) {
      CostSheets.line(sheet, profile, focus, focus.lineCost());
      addCauses(sheet, focus, navigation);
    } else {
      CostSheets.program(sheet, profile, focus);
    }
    List<Button> costliest =
        focus.instructions().stream()
            .filter(instruction -> instruction.cost().samples() > 0)
            .limit(MOST_INSTRUCTIONS)
            .map(instruction -> instructionRow(instruction, selection, navigation))
            .toList();
    sheet.section("Costliest instructions: share, CPI", costliest);
    if (!costliest.isEmpty()) {
      sheet.hint(index.skid());
    }
    sheet.section(
        "Compiler remarks",
        focus.remarks().stream()
            .limit(MOST_REMARKS)
            .map(remark -> remarkRow(remark, navigation))
            .toList());
    if (focus.remarks().size() > MOST_REMARKS) {
      sheet.hint(
          focus.remarks().size() - MOST_REMARKS + " more are marked in the source's margin.");
    }
    sheet.section(
        "About this profile",
        profile.notes().stream().map(note -> Sheet.wrapped(note, "muted")).toList());
    double position =
        selection.rangeId() != null && selection.rangeId().equals(shownLoop)
            ? scroll.getVvalue()
            : 0;
    shownLoop = selection.rangeId();
    scroll.setContent(sheet.node());
    scroll.setVvalue(position);
  }

  private void addOptimize(Sheet sheet, Profile.LoopCost loop) {
    SourceLoop source = loop.source();
    if (source != null && workbench.workspace().project().build() instanceof BuildPlan.Compiled) {
      var button = new Button("Optimize this loop", new FontIcon(Feather.ZAP));
      button.setId("optimize-loop");
      button.setMaxWidth(Double.MAX_VALUE);
      button.setOnAction(_ -> workbench.optimize(source.start()));
      sheet.add(button);
    }
  }

  private void addCauses(Sheet sheet, Focus focus, Navigation navigation) {
    sheet.section(
        "Likely causes",
        focus.causes().stream()
            .limit(MOST_CAUSES)
            .map(cause -> causeRow(cause, navigation))
            .toList());
    if (focus.causes().size() > MOST_CAUSES) {
      sheet.hint(focus.causes().size() - MOST_CAUSES + " more are under Findings.");
    }
  }

  /** The evidence is too long for this narrow dock, so a click leads to it. */
  private Node causeRow(Diagnosis.Cause cause, Navigation navigation) {
    Finding finding = cause.finding();
    Label summary = Sheet.wrapped(finding.summary(), "strong");
    summary.setGraphic(SeverityIcon.of(finding.severity()));
    String place = cause.location() == null ? "" : Labels.line(cause.location()) + ", ";
    var row =
        new VBox(
            summary,
            Sheet.wrapped(
                place + Formats.percent(cause.share()) + ". Click for the remedy.", "muted"));
    row.getStyleClass().add("cause");
    Tooltip.install(row, Bars.tip(finding.reason() + "\n\n" + finding.remedy()));
    Sheet.onChoice(
        row,
        () -> {
          navigation.toCause(cause);
          workbench.reveal("findings");
        });
    return row;
  }

  private static Button instructionRow(
      Profile.InstructionCost instruction, Selection selection, Navigation navigation) {
    Cost cost = instruction.cost();
    var share = new ShareBar(cost.share());
    share.setPrefWidth(44);
    var cpi = new Label();
    Figure.show(Figure.cpi(cost), cpi);
    cpi.setPrefWidth(34);
    cpi.setAlignment(Pos.CENTER_RIGHT);
    var figures = new HBox(share, cpi);
    figures.setAlignment(Pos.CENTER_LEFT);
    Button row = place(instruction.text(), figures, () -> navigation.within(instruction.anchor()));
    row.getStyleClass().addAll(Themes.MONO, "instruction");
    row.pseudoClassStateChanged(CURRENT, instruction.anchor().equals(selection.anchor()));
    row.setTooltip(new Tooltip(Labels.describe(instruction)));
    return row;
  }

  private static Button remarkRow(Finding remark, Navigation navigation) {
    String text =
        Stream.of(
                "Line " + remark.anchor().position() + ": " + remark.summary(),
                remark.reason(),
                remark.remedy())
            .filter(part -> !part.isBlank())
            .collect(Collectors.joining("\n"));
    Button row =
        place(
            Prose.quoted(text),
            SeverityIcon.of(remark.severity()),
            () -> navigation.within(remark.anchor()));
    row.setWrapText(true);
    row.setMinHeight(Region.USE_PREF_SIZE);
    return row;
  }

  private static Button place(String text, Node graphic, Runnable go) {
    var button = new Button(text, graphic);
    button.setMnemonicParsing(false);
    button.getStyleClass().add("place");
    button.setMaxWidth(Double.MAX_VALUE);
    button.setOnAction(_ -> go.run());
    return button;
  }
}
