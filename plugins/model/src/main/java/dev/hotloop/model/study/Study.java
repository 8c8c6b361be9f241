package dev.hotloop.model.study;

import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.store.Store;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.analysis.Compiled;
import dev.hotloop.model.language.Model;
import dev.hotloop.model.language.ModelFiles;
import dev.hotloop.model.language.Resource;
import dev.hotloop.model.language.Task;
import dev.hotloop.model.text.Exports;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A result, with the model behind it.
 *
 * @param counts for a function, its operations on reals and then its bytes; else empty
 */
public record Study(ModelResult result, Predictor predictor, List<Expr> counts, CodeSnapshot code) {
  /** The models are in the modelling language, which later versions go on reading. */
  private record Payload(
      ModelResult result, String model, List<String> counts, Map<String, String> titles) {}

  public double[] values() {
    return predictor.typical(result.parameters());
  }

  public void save(Store store, Job job) {
    Model model = predictor.compiled().model();
    List<String> written =
        counts.stream()
            .map(count ->
                Exports.model(
                    new Model("", model.parameters(), new Task.Delay(count), List.of()),
                    model.parameters()))
            .toList();
    Map<String, String> titles =
        model.resources().stream().collect(Collectors.toMap(Resource::name, Resource::title));
    store.keep(
        ModelResult.KIND,
        "Model of " + result.name(),
        new Payload(result, Exports.model(model, model.parameters()), written, titles),
        List.of(code),
        job);
  }

  public static Study load(Store store, StoredResult stored, Job job) {
    Payload payload = store.payload(stored, Payload.class);
    ModelResult result = payload.result();
    Task main = ModelFiles.parse(result.name(), payload.model()).main().titled(payload.titles());
    List<Expr> counts =
        payload.counts().stream()
            .map(text -> ModelFiles.parse(result.name(), text).main().expressions().getFirst())
            .toList();
    var compiled =
        new Compiled(new Model(result.name(), result.parameters(), main, List.of()), job);
    return new Study(
        result,
        new Predictor(compiled, result.unit().equals(ModelResult.SECONDS)),
        counts,
        store.code(stored).getFirst());
  }
}
