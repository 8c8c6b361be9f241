package dev.hotloop.tuning.search;

/** A strategy at work on one file. */
interface FileSearch {
  /** Makes and judges a few candidates. False if it could find nothing more to try. */
  boolean round(double deadline);
}
