package dev.hotloop.tuning.model;

/**
 * What the predictor expects of a candidate.
 *
 * @param logRatio ln of its time over the baseline's time of the same file
 * @param deviation the standard deviation of that
 */
public record Prediction(double logRatio, double deviation) {}
