package dev.hotloop.core.project.flags;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.project.database.Option;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NvccOptionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --include-path a --include-path=b,c -Id,e -I=f -I g | -Ia -Ib -Ic -Id -Ie -If -Ig
          --define-macro A=1,B --undefine-macro=C -UD,E       | -DA=1 -DB -UC -UD -UE
          -DA="x,y",B=p\\,q                                   | -DA="x,y" -DB=p,q
          --pre-include a.h,b.h -include c.h                  | -include a.h -include b.h -include c.h
          --system-include=a,b --output-directory c -O2       | -isystem a -isystem b -O2
          """)
  void longNamesAndListsAreSpelledOut(String own, String forClang) {
    List<Option> options = Option.group(List.of(own.split(" ", -1)));
    assertThat(Option.flatten(NvccOptions.forClang(options, new DroppedFlags())))
        .containsExactly(forClang.split(" ", -1));
  }
}
