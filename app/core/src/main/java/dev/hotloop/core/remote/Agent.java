package dev.hotloop.core.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.toolchain.NativeProgram;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One connection to the helper on a device; agent.c describes the requests. Not thread-safe. */
final class Agent implements AutoCloseable {
  static final NativeProgram PROGRAM = new NativeProgram(Agent.class, "agent");
  private static final String GREETING = "hotloop-agent ";
  private static final int NO_SUCH_FILE = 2;
  private static final int NO_SPACE = 28;
  private static final int LONGEST_LINE = 1 << 16;

  /** What a command printed, on both its streams. */
  record Ended(int exitCode, String output) {}

  private record Reply(int status, long length) {}

  private final Process process;
  private final String destination;
  private final OutputStream requests;
  private final InputStream replies;
  private final Future<String> errors;
  private final Duration grace;
  private volatile String folder = "";

  /**
   * Nothing may be asked before {@link #awaitGreeting}.
   *
   * @param grace how long it gets to clear up, where ending the command would kill it
   */
  Agent(Command start, String destination, Duration grace) throws IOException {
    this.grace = grace;
    this.destination = destination;
    process = new ProcessBuilder(start.arguments()).start();
    requests = process.getOutputStream();
    replies = process.getInputStream();
    var reading =
        new FutureTask<>(() -> new String(process.getErrorStream().readAllBytes(), UTF_8));
    Thread.ofPlatform().daemon().name("ssh-errors").start(reading);
    errors = reading;
  }

  /** A login script may print too. */
  void awaitGreeting() throws IOException {
    while (folder.isEmpty()) {
      String line = line();
      folder = line.startsWith(GREETING) ? line.substring(GREETING.length()) : "";
    }
  }

  /** Its own folder on the device, which goes when the connection does. */
  String folder() {
    return folder;
  }

  void put(Path file, String path) throws IOException {
    try (FileChannel channel = local(file, () -> FileChannel.open(file))) {
      long length = channel.size();
      send(List.of("put", path, Long.toString(length)));
      pass(Channels.newInputStream(channel), requests, length);
    }
    var _ = found(reply(), path);
  }

  /** False if there is no such file to copy. */
  boolean copy(String from, String to) throws IOException {
    send(List.of("copy", from, to));
    return found(reply(), to);
  }

  /** Does nothing unless the file has been written on the device. */
  void get(String path, Path file) throws IOException {
    send(List.of("get", path));
    Reply reply = reply();
    if (found(reply, path)) {
      try (OutputStream out = local(file, () -> Files.newOutputStream(file))) {
        pass(replies, out, reply.length());
      }
    }
  }

  void remove(String path) throws IOException {
    send(List.of("remove", path));
    var _ = found(reply(), path);
  }

  Ended run(String directory, Map<String, String> environment, List<String> arguments)
      throws IOException {
    var words = new ArrayList<>(List.of("run", directory, Integer.toString(environment.size())));
    environment.forEach((name, value) -> words.add(name + "=" + value));
    words.addAll(arguments);
    send(words);
    Reply reply = reply();
    var output = new ByteArrayOutputStream();
    pass(replies, output, reply.length());
    return new Ended(reply.status(), output.toString(UTF_8));
  }

  private interface Opening<T> {
    T open() throws IOException;
  }

  /** A failure on this machine must not pass for a dropped connection. */
  private static <T> T local(Path file, Opening<T> opening) {
    try {
      return opening.open();
    } catch (IOException e) {
      throw HotloopException.io("open " + file, e);
    }
  }

  private boolean found(Reply reply, String path) {
    if (reply.status() != 0 && reply.status() != NO_SUCH_FILE) {
      throw new HotloopException(
          HotloopException.Kind.PROGRAM_FAILED,
          "Could not use "
              + path
              + " on "
              + destination
              + ": "
              + (reply.status() == NO_SPACE ? "its disk is full" : "errno " + reply.status())
              + ".",
          "",
          "Hotloop works in ~/.cache/hotloop/device there, which you may delete.");
    }
    return reply.status() == 0;
  }

  private void send(List<String> words) throws IOException {
    if (words.stream().anyMatch(word -> word.contains("\0"))) {
      throw HotloopException.badInput("An argument or a variable holds a zero byte.", "");
    }
    requests.write((words.size() + "\0" + String.join("\0", words) + "\0").getBytes(UTF_8));
  }

  private Reply reply() throws IOException {
    requests.flush();
    String line = line();
    if (!line.matches("\\d{1,9} \\d{1,18}")) {
      throw new IOException("it answered " + line);
    }
    return new Reply(
        Integer.parseInt(line.replaceFirst(" .*", "")),
        Long.parseLong(line.replaceFirst(".* ", "")));
  }

  private String line() throws IOException {
    var line = new ByteArrayOutputStream();
    for (int next = replies.read();
        next != '\n' && line.size() < LONGEST_LINE;
        next = replies.read()) {
      if (next < 0) {
        throw new EOFException();
      }
      line.write(next);
    }
    return line.toString(UTF_8);
  }

  private static void pass(InputStream from, OutputStream to, long length) throws IOException {
    byte[] block = new byte[1 << 16];
    for (long left = length; left > 0; ) {
      int count = from.read(block, 0, (int) Math.min(left, block.length));
      if (count < 0) {
        throw new EOFException();
      }
      to.write(block, 0, count);
      left -= count;
    }
  }

  /** What the client or the device said as the connection ended. */
  String lastWords() {
    try {
      return errors.get(1, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return "";
    } catch (ExecutionException | TimeoutException e) {
      return "";
    }
  }

  /** The helper then ends what it runs. Any thread may call this. */
  @Override
  public void close() {
    if (!folder.isEmpty() && grace.isPositive()) {
      // A write that is under way would hold this thread up.
      Thread.ofPlatform().daemon().start(this::endInput);
      try {
        var _ = process.waitFor(grace);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
    process.toHandle().destroy();
  }

  private void endInput() {
    try {
      requests.close();
    } catch (IOException e) {
      process.toHandle().destroy();
    }
  }
}
