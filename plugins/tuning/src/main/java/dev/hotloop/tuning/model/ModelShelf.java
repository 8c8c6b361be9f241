package dev.hotloop.tuning.model;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.io.FileTrees;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The models at hand: the general one, and those that are adapted to one platform each.
 *
 * @param general the user's own general model, which need not exist; the adapted ones lie beside it
 */
public record ModelShelf(Path general) {
  /** Those that ship. */
  private static final List<String> SIMULATED = List.of("cortex-a55", "neoverse-n1");

  private static final String ENDING = ".bin";

  /** A model, and where the times came from that it has learned last. */
  public record Choice(Model model, Provenance labels) {}

  public static ModelShelf users() {
    return new ModelShelf(ModelFile.users());
  }

  /** Measurements count before simulations. The general model stands in for an unknown platform. */
  public Optional<Choice> choose(String platform, Consumer<String> notes) {
    Optional<Choice> common =
        ModelFile.present(general, notes).map(model -> new Choice(model, Provenance.MEASURED));
    return adapted(platform, Provenance.MEASURED, notes)
        .or(() -> common.filter(choice -> choice.model().platforms().contains(platform)))
        .or(() -> adapted(platform, Provenance.SIMULATED, notes))
        .or(() -> common);
  }

  public Optional<Choice> adapted(String platform, Provenance labels, Consumer<String> notes) {
    return ModelFile.present(file(platform, labels), name(platform, labels), notes)
        .map(model -> new Choice(model, labels));
  }

  /** Those that some model has been trained for. */
  public List<String> platforms() {
    Stream<String> own =
        Stream.of(Provenance.MEASURED, Provenance.SIMULATED)
            .flatMap(labels -> FileTrees.list(general.resolveSibling(labels.label())).stream())
            .flatMap(file -> ModelFile.read(file).filter(Model::fits).stream())
            .flatMap(model -> model.platforms().stream());
    return Stream.of(
            ModelFile.present(general, _ -> {}).stream()
                .flatMap(model -> model.platforms().stream()),
            own,
            SIMULATED.stream())
        .flatMap(names -> names)
        .distinct()
        .toList();
  }

  /** Where the user's adapted model goes. */
  public Path file(String platform, Provenance labels) {
    return general.resolveSibling(name(platform, labels));
  }

  private static String name(String platform, Provenance labels) {
    return labels.label() + "/" + platform.replace('/', '_') + ENDING;
  }
}
