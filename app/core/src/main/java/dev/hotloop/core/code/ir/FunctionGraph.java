package dev.hotloop.core.code.ir;

import java.util.List;

/**
 * A function's instructions as linked nodes, for analyses that compute with them.
 *
 * @param nodes all of them, by id
 * @param inputs the arguments and constants, each after its operands
 * @param blocks each ends in its terminator, and the first is the entry
 * @param vectorBits the width of its target's vector registers
 */
public record FunctionGraph(
    List<Node> nodes, List<Node> inputs, List<List<Node>> blocks, int vectorBits) {}
