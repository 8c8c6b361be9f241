package dev.hotloop.core.code.nest;

import java.io.Serializable;

/**
 * Why a nest cannot be transformed.
 *
 * @param cause a sentence that names the construct
 * @param wayOut a sentence that names the edit which would remove it
 */
public record Obstacle(int line, String cause, String wayOut) implements Serializable {
  public String describe() {
    return "Line " + line + ": " + cause + " " + wayOut;
  }
}
