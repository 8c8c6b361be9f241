package dev.hotloop.tuning.model;

import dev.hotloop.core.Installation;
import dev.hotloop.core.io.FileTrees;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/** Where models are kept, and their format. */
public final class ModelFile {
  private static final String KIND = "hotloop predictor";

  /** Rises only if a reader of the old format would go wrong; additions go at the file's end. */
  private static final int FORMAT = 1;

  private static final String NAME = "predictor.bin";

  private ModelFile() {}

  /** The one that {@code hotloop train} writes. */
  public static Path users() {
    return Installation.dataDirectory().resolve(NAME);
  }

  /** The source of the one that is built into Hotloop. */
  public static Path shippedSource() {
    return Installation.home()
        .resolve("plugins/tuning/src/main/resources")
        .resolve(ModelFile.class.getPackageName().replace('.', '/'))
        .resolve(NAME);
  }

  /**
   * The user's own if it is sound and fits, else the shipped one. The notes hear of any that is
   * not.
   */
  public static Optional<Model> present(Path users, Consumer<String> notes) {
    return present(users, NAME, notes);
  }

  static Optional<Model> present(Path users, String shipped, Consumer<String> notes) {
    if (Files.exists(users)) {
      Optional<Model> own = read(users);
      if (own.filter(Model::fits).isPresent()) {
        return own;
      }
      notes.accept(
          "Your model "
              + users
              + (own.isPresent()
                  ? " was trained on other features than this Hotloop reads"
                  : " is damaged, or comes from a newer Hotloop")
              + ", so the shipped one is used. Run `hotloop train` again, or delete the file.");
    }
    return shipped(shipped).filter(Model::fits);
  }

  public static Optional<Model> read(Path file) {
    return Unpacker.read(file, KIND, ModelFile::unpack).flatMap(model -> model);
  }

  /** Whether it is a model of any version, which may then be replaced by another. */
  public static boolean isModel(Path file) {
    return Unpacker.read(file, KIND, Unpacker::number).isPresent();
  }

  public static void write(Model model, Path file) {
    var out = new Packer(KIND).number(FORMAT).number(model.featureVersion());
    out.texts(model.featureNames()).texts(model.llvmMajors()).texts(model.platforms());
    model.inputs().write(out);
    out.list(model.networks(), network -> network.write(out));
    model.calibration().write(out);
    model.portfolio().write(out);
    FileTrees.writeWhole(file.toAbsolutePath(), out.packed());
  }

  private static Optional<Model> shipped(String name) {
    InputStream resource = ModelFile.class.getResourceAsStream(name);
    return resource == null
        ? Optional.empty()
        : Unpacker.read(resource, KIND, ModelFile::unpack).flatMap(model -> model);
  }

  private static Optional<Model> unpack(Unpacker in) {
    if (in.number() != FORMAT) {
      return Optional.empty();
    }
    return Optional.of(
        new Model(
            in.number(),
            in.texts(),
            in.texts(),
            in.texts(),
            Inputs.read(in),
            in.list(() -> Network.read(in)),
            Calibration.read(in),
            Portfolio.read(in)));
  }
}
