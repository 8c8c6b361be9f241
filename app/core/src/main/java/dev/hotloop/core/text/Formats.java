package dev.hotloop.core.text;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How numbers are written, alike in the window and in text. An unknown value is never a 0. */
public final class Formats {
  public static final String UNKNOWN = "–";

  private static final List<String> SCALES = List.of("k", "M", "G", "T", "P");

  private Formats() {}

  /** A share from 0 to 1, as in "12.3%". */
  public static String percent(double share) {
    return share > 0 && share < 0.0005 ? "<0.1%" : format("%.1f%%", share * 100);
  }

  /** A ratio such as a CPI, to about three digits. */
  public static String ratio(@Nullable Double value) {
    if (value == null || !Double.isFinite(value)) {
      return UNKNOWN;
    }
    double size = Math.abs(value);
    if (size >= 10_000) {
      return count(Math.round(value));
    }
    return format(size >= 99.95 ? "%.0f" : size >= 9.995 ? "%.1f" : "%.2f", value);
  }

  /** As in "1.42×". */
  public static String times(@Nullable Double ratio) {
    return ratio == null ? UNKNOWN : ratio(ratio) + "×";
  }

  /** A count, shortened from 10,000 up, as in "12.3M". */
  public static String count(@Nullable Long value) {
    if (value == null) {
      return UNKNOWN;
    }
    if (value < 10_000) {
      return value.toString();
    }
    double scaled = value / 1000.0;
    int scale = 0;
    while (scaled >= 999.5 && scale < SCALES.size() - 1) {
      scaled /= 1000;
      scale++;
    }
    return ratio(scaled) + SCALES.get(scale);
  }

  /** A count with all its digits, as in "12,345,678". */
  public static String exact(@Nullable Long value) {
    return value == null ? UNKNOWN : format("%,d", value);
  }

  public static String seconds(double seconds) {
    double size = Math.abs(seconds);
    if (size >= 0.9995 || size == 0) {
      return ratio(seconds) + " s";
    }
    return size >= 0.0009995 ? ratio(seconds * 1e3) + " ms" : ratio(seconds * 1e6) + " µs";
  }

  private static String format(String pattern, Object value) {
    return String.format(Locale.ROOT, pattern, value);
  }

  /** As in "1 branch" or "3 branches". */
  public static String counted(long count, String one, String many) {
    return count + " " + (count == 1 ? one : many);
  }
}
