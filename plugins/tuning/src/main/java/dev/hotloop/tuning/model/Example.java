package dev.hotloop.tuning.model;

import dev.hotloop.tuning.features.Features;

/**
 * One measurement to learn from.
 *
 * @param group names one file of one build and workload
 * @param logRatio ln of the candidate's measured time over the baseline's
 */
public record Example(String group, Features baseline, Features candidate, double logRatio) {}
