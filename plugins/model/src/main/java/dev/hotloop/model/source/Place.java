package dev.hotloop.model.source;

/** A line of the user's sources. The file is absolute. */
public record Place(String file, int line) {}
