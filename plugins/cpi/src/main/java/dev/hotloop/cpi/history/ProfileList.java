package dev.hotloop.cpi.history;

import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.text.TextTable;
import java.util.List;

/** What {@code hotloop profiles} prints. */
record ProfileList(StoredProfiles stored) implements Report {
  record Entry(long id, String title, String created) {
    static Entry of(StoredResult result) {
      return new Entry(result.id(), result.title(), result.created().toString());
    }
  }

  record Printed(List<Entry> profiles) {}

  @Override
  public String text() {
    if (stored.all().isEmpty()) {
      return "This project has no stored profile. Make one with `hotloop profile`.";
    }
    var table = new TextTable(">number", "made", "title");
    stored
        .all()
        .forEach(result -> table.add(String.valueOf(result.id()), result.when(), result.title()));
    return table + "\nSee one with --show NUMBER, or what changed with --diff previous latest.";
  }

  @Override
  public Object json() {
    return new Printed(stored.all().stream().map(Entry::of).toList());
  }
}
