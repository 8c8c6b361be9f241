package dev.hotloop.tuning.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;

/** Writes the predictor's binary files, which {@link Unpacker} reads. */
public final class Packer {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  /** Starts a file with the name of its kind. */
  public Packer(String kind) {
    text(kind);
  }

  public Packer number(int value) {
    bytes.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(value).array());
    return this;
  }

  public Packer text(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    number(encoded.length);
    bytes.writeBytes(encoded);
    return this;
  }

  public <T> Packer list(List<T> items, Consumer<T> write) {
    number(items.size());
    items.forEach(write);
    return this;
  }

  public Packer texts(List<String> texts) {
    return list(texts, this::text);
  }

  public Packer floats(float[] values) {
    number(values.length);
    for (float value : values) {
      number(Float.floatToIntBits(value));
    }
    return this;
  }

  /** A matrix as 16-bit floats. All high bytes precede all low ones, which compresses better. */
  public Packer halves(float[][] rows) {
    int columns = rows.length == 0 ? 0 : rows[0].length;
    int count = rows.length * columns;
    byte[] planes = new byte[2 * count];
    for (int at = 0; at < count; at++) {
      short half = Float.floatToFloat16(rows[at / columns][at % columns]);
      planes[at] = (byte) (half >> 8);
      planes[count + at] = (byte) half;
    }
    number(rows.length).number(columns);
    bytes.writeBytes(planes);
    return this;
  }

  /** The file's content. Gzip's checksum is what tells a damaged file from a sound one. */
  public byte[] packed() {
    var packed = new ByteArrayOutputStream();
    try (var zipped = new GZIPOutputStream(packed)) {
      bytes.writeTo(zipped);
    } catch (IOException e) {
      throw new IllegalStateException("writing to memory cannot fail", e);
    }
    return packed.toByteArray();
  }
}
