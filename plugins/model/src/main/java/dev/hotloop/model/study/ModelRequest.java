package dev.hotloop.model.study;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to model.
 *
 * @param subject a function, or a .pam file under the project's root; null for the likeliest
 * @param machine a .pam file with the machine's figures or processes
 * @param calibrate whether to fit costs, trips and odds to a run on one thread
 * @param measure whether to time the function with each number of threads
 */
public record ModelRequest(
    @Nullable String subject,
    Map<String, Double> values,
    @Nullable Path machine,
    boolean calibrate,
    boolean measure) {
  public static ModelRequest of(@Nullable String subject, Map<String, Double> values) {
    return new ModelRequest(subject, values, null, false, false);
  }
}
