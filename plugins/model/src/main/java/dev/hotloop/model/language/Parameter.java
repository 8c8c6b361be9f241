package dev.hotloop.model.language;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.hotloop.model.algebra.Atom;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * A name that a model's time depends on.
 *
 * @param value what it is unless it is set; null if it must be set
 * @param meaning may be empty
 */
public record Parameter(String name, Kind kind, @Nullable Double value, String meaning) {
  public enum Kind {
    /** A whole number, such as a length or the number of threads. */
    SIZE,
    /** Any other number of a model that was written by hand. */
    AMOUNT,
    /** The mean trips of a loop, or the odds of a branch, that depend on data. */
    DATA,
    /** The cycles of a loop's body. */
    COST,
    MACHINE;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Atom.Symbol symbol() {
    return Atom.Symbol.parameter(name);
  }

  public Parameter withValue(double next) {
    return new Parameter(name, kind, next, meaning);
  }

  /** To the four digits that a measurement deserves. */
  public static double rounded(double value) {
    return new BigDecimal(value).round(new MathContext(4)).doubleValue();
  }

  /** A value as a user types it; empty unless it is a finite number that is not negative. */
  public static OptionalDouble parse(String typed) {
    String digits = typed.strip().replace("_", "");
    return digits.matches("\\+?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?")
        ? DoubleStream.of(Double.parseDouble(digits)).filter(Double::isFinite).findFirst()
        : OptionalDouble.empty();
  }
}
