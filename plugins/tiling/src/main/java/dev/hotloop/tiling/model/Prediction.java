package dev.hotloop.tiling.model;

import java.util.List;

/**
 * What the model expects of one run of a nest.
 *
 * @param misses by cache level, in lines
 * @param registers the most vector registers that a kernel needs
 */
public record Prediction(List<Double> misses, double seconds, int registers) {}
