package dev.hotloop.tuning.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Reads what a {@link Packer} wrote. */
public final class Unpacker {
  private static final int LARGEST_FILE = 64 << 20;
  private static final int CHUNK = 1 << 16;

  private final ByteBuffer bytes;

  private Unpacker(byte[] bytes) {
    this.bytes = ByteBuffer.wrap(bytes);
  }

  /** Empty if the file is missing, damaged or of another kind. */
  public static <T> Optional<T> read(Path file, String kind, Function<Unpacker, T> reader) {
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, kind, reader);
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  public static <T> Optional<T> read(
      InputStream packed, String kind, Function<Unpacker, T> reader) {
    try (var zipped = new GZIPInputStream(packed, CHUNK)) {
      var in = new Unpacker(zipped.readNBytes(LARGEST_FILE));
      return in.text().equals(kind) ? Optional.of(reader.apply(in)) : Optional.empty();
    } catch (IOException | BufferUnderflowException e) {
      return Optional.empty();
    }
  }

  public int number() {
    return bytes.getInt();
  }

  public String text() {
    return new String(take(number()), UTF_8);
  }

  public <T> List<T> list(Supplier<T> read) {
    return Stream.generate(read).limit(available(number())).toList();
  }

  public List<String> texts() {
    return list(this::text);
  }

  public float[] floats() {
    float[] values = new float[available(number())];
    for (int at = 0; at < values.length; at++) {
      values[at] = bytes.getFloat();
    }
    return values;
  }

  public float[][] halves() {
    int rows = number();
    int columns = number();
    int count = available((long) rows * columns);
    byte[] planes = take(2L * count);
    float[][] matrix = new float[rows][columns];
    int at = 0;
    for (float[] row : matrix) {
      for (int column = 0; column < columns; column++, at++) {
        row[column] = Float.float16ToFloat((short) (planes[at] << 8 | (planes[count + at] & 0xff)));
      }
    }
    return matrix;
  }

  private byte[] take(long count) {
    byte[] taken = new byte[available(count)];
    bytes.get(taken);
    return taken;
  }

  private int available(long count) {
    if (count < 0 || count > bytes.remaining()) {
      throw new BufferUnderflowException();
    }
    return (int) count;
  }
}
