package dev.hotloop.core.history;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.optimize.OptimizeSummarizer;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.text.Formats;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project's stored results, whichever plugin made them. */
public record History(Workspace workspace) {
  private static final int LONGEST_NAME = 200;

  /** By its number, its name, or as "latest". Of namesakes, the newest. */
  public StoredResult find(String name) {
    List<StoredResult> all = workspace.store().results();
    return all.stream()
        .filter(result -> name.equals("" + result.id()))
        .findFirst()
        .or(() ->
            all.stream()
                .filter(result -> name.equals(result.title()) || name.equals("latest"))
                .findFirst())
        .orElseThrow(() ->
            HotloopException.badInput(
                "No stored result has the number or the name " + name + ".",
                "`hotloop results` lists them."));
  }

  public void rename(StoredResult result, String name) {
    if (name.isBlank()
        || name.length() > LONGEST_NAME
        || name.strip().matches("\\d+|latest")
        || name.chars().anyMatch(Character::isISOControl)) {
      throw HotloopException.badInput(
          "A name is one line of up to "
              + LONGEST_NAME
              + " characters, and neither a number nor `latest`.",
          "");
    }
    workspace.store().rename(result, name.strip());
  }

  /** Newest first. */
  public List<StoredResult> latestOfEachKind() {
    return latestOfEachKind(workspace.store().results());
  }

  public static List<StoredResult> latestOfEachKind(List<StoredResult> newestFirst) {
    var kinds = new HashSet<String>();
    return newestFirst.stream().filter(result -> kinds.add(result.kind())).toList();
  }

  public Summary summary(StoredResult result) {
    return Stream.concat(
            Stream.of(new OptimizeSummarizer()),
            workspace.services().all(Summarizer.class).stream())
        .filter(summarizer -> summarizer.kind().equals(result.kind()))
        .findFirst()
        .map(summarizer -> summary(result, summarizer))
        .orElseGet(
            () -> only("No installed plugin reads results of the kind " + result.kind() + "."));
  }

  /** One plugin's fault must not cost a report the other results. */
  private Summary summary(StoredResult result, Summarizer summarizer) {
    try {
      return requireNonNull(summarizer.summarize(workspace, result), "it gave no summary");
    } catch (HotloopException | CancellationException e) {
      throw e;
    } catch (RuntimeException | Error e) {
      return only(summarizer.getClass().getName() + " could not read this result: " + e);
    }
  }

  private static Summary only(String headline) {
    return new Summary(headline, List.of(), List.of(), List.of(), List.of(), Annotations.NONE);
  }

  /** The figures of two results, side by side. */
  public Summary difference(StoredResult a, StoredResult b) {
    Map<String, Summary.Figure> first = figures(a);
    Map<String, Summary.Figure> second = figures(b);
    List<Summary.Row> rows =
        Stream.concat(first.keySet().stream(), second.keySet().stream())
            .distinct()
            .map(name -> row(name, first.get(name), second.get(name)))
            .toList();
    return new Summary(
        "A is " + a.label() + ". B is " + b.label() + ".",
        List.of(),
        List.of(new Summary.Table("Figures", List.of("", ">A", ">B", ">B/A", "source"), rows)),
        List.of(),
        List.of(
            "The two were taken at different times, so a ratio is no verdict. `hotloop compare` gives one."),
        Annotations.NONE);
  }

  private Map<String, Summary.Figure> figures(StoredResult result) {
    return summary(result).figures().stream()
        .collect(
            Collectors.toMap(
                Summary.Figure::name, figure -> figure, (first, _) -> first, LinkedHashMap::new));
  }

  private static Summary.Row row(
      String name, Summary.@Nullable Figure a, Summary.@Nullable Figure b) {
    Double ratio =
        a == null || b == null || a.value() == null || b.value() == null
            ? null
            : b.value() / a.value();
    return Summary.Row.of(
        null,
        name,
        a == null ? Formats.UNKNOWN : a.text(),
        b == null ? Formats.UNKNOWN : b.text(),
        Formats.ratio(ratio),
        Stream.of(a, b)
            .filter(Objects::nonNull)
            .map(figure -> figure.provenance().label())
            .distinct()
            .collect(Collectors.joining(", ")));
  }
}
