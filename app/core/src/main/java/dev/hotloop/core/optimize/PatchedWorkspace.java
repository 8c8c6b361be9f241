package dev.hotloop.core.optimize;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.BuildAssembly;
import dev.hotloop.core.build.Builder;
import dev.hotloop.core.build.EarlierVersion;
import dev.hotloop.core.build.UnitIr;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.build.Workshop;
import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.store.Journal;
import dev.hotloop.core.store.Store;
import dev.hotloop.core.store.StoredResult;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Shows a search the project as if a patch had been applied. */
final class PatchedWorkspace {
  private PatchedWorkspace() {}

  static Workspace of(Workspace plain, String patch) {
    return Workspaces.view(
        plain, new PatchingBuilder(plain.builder(), patch), new Unlisted(plain.store()));
  }

  private record PatchingBuilder(Builder plain, String patch) implements Builder {
    private Variant patched(Variant variant) {
      return new Variant(variant.name(), variant.recipe(), patch + variant.patch());
    }

    @Override
    public Build build(Variant variant, Job job) {
      return plain.build(patched(variant), job);
    }

    @Override
    public Optional<Build> buildWithOwnCompiler(Variant variant, Job job) {
      return plain.buildWithOwnCompiler(patched(variant), job);
    }

    @Override
    public List<UnitIr> ir(Build build, Predicate<Path> sources, Job job) {
      return plain.ir(build, sources, job);
    }

    @Override
    public Optional<BuildAssembly> assembly(Build build, Job job) {
      return plain.assembly(build, job);
    }

    @Override
    public Workshop workshop(Build build) {
      return plain.workshop(build);
    }

    @Override
    public Optional<EarlierVersion> versionBefore() {
      return plain.versionBefore();
    }

    @Override
    public void forgetVersion(Build build) {
      plain.forgetVersion(build);
    }
  }

  /**
   * Keeps progress, but no result: in the history it would pass for one about the user's sources.
   */
  private record Unlisted(Store plain) implements Store {
    @Override
    public StoredResult save(String kind, String title, Object payload, List<CodeSnapshot> code) {
      return new StoredResult(0, kind, title, Instant.now());
    }

    @Override
    public List<StoredResult> results() {
      return plain.results();
    }

    @Override
    public <T> T payload(StoredResult result, Class<T> type) {
      return plain.payload(result, type);
    }

    @Override
    public List<CodeSnapshot> code(StoredResult result) {
      return plain.code(result);
    }

    @Override
    public void rename(StoredResult result, String title) {
      plain.rename(result, title);
    }

    @Override
    public void delete(StoredResult result) {
      plain.delete(result);
    }

    @Override
    public <T> Journal<T> journal(String name, Class<T> type) {
      return plain.journal(name, type);
    }
  }
}
