package dev.hotloop.tiling;

import dev.hotloop.core.plugin.Plugin;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.tiling.cli.TileCommand;
import dev.hotloop.tiling.search.TileSummarizer;
import dev.hotloop.tiling.search.TilingRemedy;
import java.util.List;

/** Fuses and tiles loop nests, and hands back a patch. */
public final class TilingPlugin implements Plugin {
  public static final String ID = "tiling";

  @Override
  public String id() {
    return ID;
  }

  @Override
  public String name() {
    return "Tiling";
  }

  @Override
  public int apiLevel() {
    return 1;
  }

  @Override
  public int order() {
    return 30;
  }

  @Override
  public List<ProjectCommand> commands() {
    return List.of(new TileCommand());
  }

  @Override
  public List<Object> services() {
    return List.of(new TilingRemedy(), new TileSummarizer());
  }
}
