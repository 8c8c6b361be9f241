package dev.hotloop.tuning.steps;

/**
 * A function as the front end made it.
 *
 * @param name short and readable, and distinct within its file
 * @param own false for inline functions and templates, which mostly come from headers
 */
public record DefinedFunction(String symbol, String name, int instructions, boolean own) {}
