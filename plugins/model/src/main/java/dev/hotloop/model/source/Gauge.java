package dev.hotloop.model.source;

/**
 * Where a run can read a parameter's value. The offsets are in the text of a {@link SourceFile}.
 */
public sealed interface Gauge {
  /** One of the modelled function's own parameters, by its name in the source. */
  record Argument(String variable) implements Gauge {}

  /** The value of an expression. */
  record Value(SourceFile file, int begin, int end) implements Gauge {}

  /** The size of the container that an expression gives. */
  record Size(SourceFile file, int begin, int end) implements Gauge {}

  /** How often one statement runs for each time that another does. */
  record Ratio(SourceFile file, int outer, int inner) implements Gauge {}
}
