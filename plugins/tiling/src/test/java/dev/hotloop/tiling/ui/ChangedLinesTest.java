package dev.hotloop.tiling.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.profile.Cost;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.tiling.patch.FileEdit;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChangedLinesTest {
  @Test
  void eachSideCountsItsOwnLinesAndNoLibrary() {
    var edit = new FileEdit("src/a.c", "top\nold\nend\n", "top\nnew\nnewer\nend\n");
    List<Profile.LineCost> lines =
        List.of(
            new Profile.LineCost("/p/src/a.c", 1, new Cost(1, 900, 0, 1L)),
            new Profile.LineCost("/p/src/a.c", 2, new Cost(1, 30, 0, 10L)),
            new Profile.LineCost("/p/src/a.c", 3, new Cost(1, 10, 0, 30L)),
            new Profile.LineCost("memset.S", 2, new Cost(1, 500, 0, null)));

    assertThat(ChangedLines.cost(lines, List.of(edit)).cpi()).isEqualTo(3);
    assertThat(ChangedLines.cost(lines, List.of(edit.reversed())).cpi()).isEqualTo(1);
  }
}
