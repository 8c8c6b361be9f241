package dev.hotloop.core.process;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A child process to start. Arguments never pass through a shell.
 *
 * @param environment variables set on top of Hotloop's own
 * @param stdin a file to read from; empty input if null
 * @param stdout a file to write to; captured in the result if null
 */
public record Command(
    List<String> arguments,
    @Nullable Path directory,
    Map<String, String> environment,
    @Nullable Path stdin,
    @Nullable Path stdout,
    Duration timeout) {
  private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(10);
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w@%+=:,./-]+");

  public Command {
    arguments = List.copyOf(arguments);
    environment = Map.copyOf(environment);
  }

  public static Command of(Path program, String... arguments) {
    return of(List.of(program.toString())).with(arguments);
  }

  public static Command of(List<String> arguments) {
    return new Command(arguments, null, Map.of(), null, null, DEFAULT_TIMEOUT);
  }

  public Command with(String... more) {
    return with(List.of(more));
  }

  public Command with(List<String> more) {
    return new Command(
        Stream.concat(arguments.stream(), more.stream()).toList(),
        directory,
        environment,
        stdin,
        stdout,
        timeout);
  }

  /** The same command, started by another program that takes it as its last arguments. */
  public Command under(String... wrapper) {
    return new Command(
        Stream.concat(Stream.of(wrapper), arguments.stream()).toList(),
        directory,
        environment,
        stdin,
        stdout,
        timeout);
  }

  public Command in(Path folder) {
    return new Command(arguments, folder, environment, stdin, stdout, timeout);
  }

  public Command setting(Map<String, String> variables) {
    var all = new HashMap<>(environment);
    all.putAll(variables);
    return new Command(arguments, directory, all, stdin, stdout, timeout);
  }

  public Command readingFrom(Path file) {
    return new Command(arguments, directory, environment, file, stdout, timeout);
  }

  public Command writingTo(Path file) {
    return new Command(arguments, directory, environment, stdin, file, timeout);
  }

  public Command limitedTo(Duration limit) {
    return new Command(arguments, directory, environment, stdin, stdout, limit);
  }

  /** The command as it could be pasted into a shell. */
  public String asShellLine() {
    return arguments.stream().map(Command::quote).collect(Collectors.joining(" "));
  }

  public static String quote(String word) {
    return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
