package dev.hotloop.cpi.count;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.code.Listing;
import dev.hotloop.core.code.machine.ElfFile;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.testing.Fuzz;
import dev.hotloop.core.testing.TestProjects;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BoltProfileTest {
  private final BoltSymbols symbols =
      new BoltSymbols(List.of(new ElfFile.Symbol("a b", 0x100, 64, true, false, false)));

  @Test
  void aDamagedProfileIsRefused(@TempDir Path folder) {
    Path profile =
        TestProjects.write(folder.resolve("prof.fdata"), "1 a\\ b/1 1f 1 puts@PLT 0 0 7\n");
    assertThat(BoltProfile.parse(SourceText.lines(profile), symbols))
        .contains(List.of(new Transfer(0x11f, Listing.NO_ADDRESS, "puts", 7)));
    assertThat(BoltProfile.parse(List.of("1 f " + "f".repeat(17) + " 1 g 0 0 7"), symbols))
        .isEmpty();

    Fuzz.edit(profile, file -> BoltProfile.parse(SourceText.lines(file), symbols));
  }
}
