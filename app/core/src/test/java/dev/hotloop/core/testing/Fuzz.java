package dev.hotloop.core.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.HotloopException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Assertions;

/** Mutates a sound input of a parser. Each mutant must be read or refused, and none may hang it. */
public final class Fuzz {
  private static final Duration HUNG = Duration.ofSeconds(60);
  public static final int ROUNDS = Integer.getInteger("fuzz.rounds", 120);
  private static final List<String> HOSTILE =
      List.of(
          "(",
          ")",
          "[",
          "{",
          "<",
          "\"",
          "'",
          "\\",
          "\n",
          "\0",
          "-",
          "-1",
          "0",
          "99999999999999999999",
          "1e999",
          "é",
          "\ufeff",
          "*",
          "..",
          "/",
          "=",
          ",",
          "@",
          "null");

  public interface Parser {
    void read(Path file) throws IOException;
  }

  private Fuzz() {}

  /** Cuts, repeats and replaces parts of the file. */
  public static void edit(Path sound, Parser parser) {
    run(sound, Fuzz::mutated, parser);
  }

  /** Changes bytes in a part of the file, so that the offsets in the rest stay true. */
  public static void overwrite(Path sound, int offset, int length, Parser parser) {
    run(
        sound,
        (text, random) -> {
          var changed = new StringBuilder(text);
          int at = offset + random.nextInt(length);
          char filling = (char) (random.nextBoolean() ? 0xff : random.nextInt(256));
          for (int end = Math.min(offset + length, at + 1 + random.nextInt(9)); at < end; at++) {
            changed.setCharAt(at, filling);
          }
          return changed.toString();
        },
        parser);
  }

  private static void run(Path file, BiFunction<String, Random, String> mutation, Parser parser) {
    try {
      parser.read(file);
      String sound = Files.readString(file, ISO_8859_1);
      var random = new Random(1);
      for (int round = 0; round < ROUNDS; round++) {
        String input = sound;
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
          input = mutation.apply(input, random);
        }
        // A new file each time: an earlier one may still be mapped.
        Files.delete(file);
        Files.writeString(file, input, ISO_8859_1);
        readOrRefuse(
            file,
            parser,
            "round " + round + ": " + input.substring(0, Math.min(600, input.length())));
      }
      Files.delete(file);
      Files.writeString(file, sound, ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void readOrRefuse(Path file, Parser parser, String label) {
    Assertions.assertTimeoutPreemptively(
        HUNG,
        () -> {
          try {
            parser.read(file);
          } catch (HotloopException refusal) {
            assertThat(refusal.summary()).isNotBlank();
          } catch (RuntimeException | StackOverflowError | OutOfMemoryError fault) {
            throw new AssertionError(label, fault);
          }
        },
        label);
  }

  private static String mutated(String text, Random random) {
    int from = random.nextInt(text.length() + 1);
    int to = Math.min(text.length(), from + random.nextInt(9));
    String hostile =
        new String(HOSTILE.get(random.nextInt(HOSTILE.size())).getBytes(UTF_8), ISO_8859_1);
    return text.substring(0, from)
        + switch (random.nextInt(12)) {
          case 0 -> "";
          case 1 -> hostile.repeat(20_000) + text.substring(to);
          case 2 -> text.substring(from, to).repeat(5_000) + text.substring(to);
          case 3, 4 -> text.substring(to);
          case 5, 6, 7 -> hostile + text.substring(to);
          default ->
              random
                      .ints(to - from, 0, 256)
                      .mapToObj(Character::toString)
                      .collect(Collectors.joining())
                  + text.substring(to);
        };
  }
}
