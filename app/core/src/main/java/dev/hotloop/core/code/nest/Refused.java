package dev.hotloop.core.code.nest;

/** Ends the reading of a nest. */
final class Refused extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Obstacle obstacle;

  Refused(Syntax at, String cause, String wayOut) {
    super(cause, null, false, false);
    obstacle = new Obstacle(at.line(), cause, wayOut);
  }

  Obstacle obstacle() {
    return obstacle;
  }
}
