package dev.hotloop.tuning.search;

import dev.hotloop.core.build.Optimization;

/** One way to optimise one file. */
record Candidate(String file, Optimization optimization) {
  static Candidate of(Trial trial) {
    return new Candidate(trial.file(), trial.optimization());
  }

  static Candidate baseline(String file) {
    return new Candidate(file, Optimization.AS_CONFIGURED);
  }
}
