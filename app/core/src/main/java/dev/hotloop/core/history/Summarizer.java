package dev.hotloop.core.history;

import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.store.Store;
import dev.hotloop.core.store.StoredResult;

/** A service that reads one kind of stored result, for the history and for reports. */
public interface Summarizer {

  /** As it was given to {@link Store#save}. */
  String kind();

  Summary summarize(Workspace workspace, StoredResult result);
}
