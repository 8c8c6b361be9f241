package dev.hotloop.divergence.code;

/** What an operation computes in one lane, on {@link Bits}. Operands that it lacks are ignored. */
@FunctionalInterface
public interface Lane {
  long apply(long a, long b, long c);
}
