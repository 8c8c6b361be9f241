package dev.hotloop.core.code.worker;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.io.FolderCache;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.text.Digest;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Keeps the worker's answers about files in the project's cache, so that a file that an edit left
 * alone is not parsed again, and the worker may never start.
 */
public record KeptAnswers(Project project, NativeWorker worker) {
  /** Another build of Hotloop may answer otherwise. */
  private static final long OWN_BUILD = compiledAt();

  /**
   * A package dates all its jars alike, and a start-up archive may hide where a class came from.
   */
  private static long compiledAt() {
    try {
      java.net.URLConnection own =
          requireNonNull(KeptAnswers.class.getResource("KeptAnswers.class")).openConnection();
      return own instanceof java.net.JarURLConnection jar
          ? jar.getJarEntry().getTime()
          : own.getLastModified();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The request's text and the file's content must decide the answer. */
  public <R extends Serializable> R call(
      NativeRequest<R> request, Path file, Class<R> type, Job job) {
    String key = new Digest().add(OWN_BUILD + " " + request).addContent(file).hex();
    Path folder =
        new FolderCache(project, "answers")
            .get(
                key,
                made -> {
                  try (OutputStream out = Files.newOutputStream(made.resolve("answer"))) {
                    Wire.send(worker.call(request, job), out);
                  }
                });
    try (InputStream in = new BufferedInputStream(Files.newInputStream(folder.resolve("answer")))) {
      return type.cast(Wire.receive(in));
    } catch (IOException damaged) {
      return worker.call(request, job);
    }
  }
}
