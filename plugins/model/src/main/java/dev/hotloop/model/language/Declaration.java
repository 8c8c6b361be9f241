package dev.hotloop.model.language;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One definition of a model's file. */
sealed interface Declaration {
  Token name();

  record Param(Token name, @Nullable Node value) implements Declaration {}

  record Let(Token name, Node value) implements Declaration {}

  record Pool(Token name, @Nullable Node elements, @Nullable Node servers) implements Declaration {}

  record Definition(Token name, List<Token> parameters, Node body) implements Declaration {}

  /** Its name is that of a file. */
  record Include(Token name) implements Declaration {}
}
