package dev.hotloop.core.code.remarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * Reads an optimisation record. Most of a large one is of no interest, so each document is judged
 * by its first three lines (kind, pass, name) before the YAML parser sees it.
 */
final class RemarkFile {
  private static final Compose YAML =
      new Compose(LoadSettings.builder().setUseMarks(false).build());

  private RemarkFile() {}

  /** The remarks whose pass and name are wanted, in order. */
  static List<Remark> read(Path file, BiPredicate<String, String> wanted, Job job) {
    var remarks = new ArrayList<Remark>();
    // Passes that run several times, and over inlined copies, repeat themselves word for word.
    var parsed = new HashMap<List<String>, Optional<Remark>>();
    try (var lines = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
      var document = new ArrayList<String>();
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (!line.equals("...")) {
          document.add(line);
          continue;
        }
        job.checkCancelled();
        if (document.size() > 3
            && wanted.test(lastWord(document.get(1)), lastWord(document.get(2)))) {
          parsed.computeIfAbsent(List.copyOf(document), RemarkFile::parse).ifPresent(remarks::add);
        }
        document.clear();
      }
    } catch (IOException e) {
      throw HotloopException.io("read " + file, e);
    }
    return remarks;
  }

  private static String lastWord(String line) {
    return line.substring(line.lastIndexOf(' ') + 1);
  }

  private static Optional<Remark> parse(List<String> document) {
    String kind = lastWord(document.getFirst()).replace("!", "");
    try {
      return YAML.composeString(String.join("\n", document.subList(1, document.size())))
          .map(node -> remark(kind, fields(node)));
    } catch (YamlEngineException | NumberFormatException | StackOverflowError e) {
      // A remark is only advice: one that cannot be read must not cost the user the others.
      // The YAML parser has no limit on nesting.
      return Optional.empty();
    }
  }

  private static Remark remark(String kind, Map<String, Node> fields) {
    var message = new StringBuilder();
    var values = new HashMap<String, String>();
    if (fields.get("Args") instanceof SequenceNode arguments) {
      for (Node argument : arguments.getValue()) {
        fields(argument)
            .forEach((key, value) -> {
              message.append(text(value));
              values.put(key, text(value));
            });
      }
    }
    Map<String, Node> place = fields(fields.get("DebugLoc"));
    return new Remark(
        kind,
        text(fields.get("Pass")),
        text(fields.get("Name")),
        text(place.get("File")),
        Integer.parseInt("0" + text(place.get("Line"))),
        Integer.parseInt("0" + text(place.get("Column"))),
        text(fields.get("Function")),
        message.toString(),
        values);
  }

  private static Map<String, Node> fields(@Nullable Node node) {
    var fields = new LinkedHashMap<String, Node>();
    if (node instanceof MappingNode mapping) {
      mapping
          .getValue()
          .forEach(field -> fields.put(text(field.getKeyNode()), field.getValueNode()));
    }
    return fields;
  }

  private static String text(@Nullable Node node) {
    return node instanceof ScalarNode scalar ? scalar.getValue() : "";
  }
}
