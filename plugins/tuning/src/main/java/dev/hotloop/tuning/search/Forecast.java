package dev.hotloop.tuning.search;

import dev.hotloop.core.measure.Interval;

/** A predicted speed-up of the whole program over the baseline, with its 95% interval. */
public record Forecast(double speedup, Interval interval) {}
