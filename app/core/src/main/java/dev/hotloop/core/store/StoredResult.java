package dev.hotloop.core.store;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Locale;

/**
 * The entry of one finished result.
 *
 * @param kind what the payload is, as in "profile"; chosen by the plugin that saved it
 */
public record StoredResult(long id, String kind, String title, Instant created) {
  private static final java.time.format.DateTimeFormatter WHEN =
      java.time.format.DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm:ss", Locale.ENGLISH)
          .withZone(ZoneId.systemDefault());

  public String when() {
    return WHEN.format(created);
  }

  /** As in "#3 Profile of baseline, 5 Jan 2027, 10:41:07". */
  public String label() {
    return "#" + id + " " + title + ", " + when();
  }
}
