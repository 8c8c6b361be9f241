package dev.hotloop.tuning.passes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.testing.TestProjects;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PassListsTest {
  private static final PassLists LISTS = new PassLists(TestProjects.TOOLCHAIN);
  private static final Opt OPT = new Opt(TestProjects.TOOLCHAIN);

  private static String nest(String text) {
    return LISTS.resolve(text, Job.silent()).passes();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -O3 | O3
          Os | Os
          O0 | default<O0>
          O2,gvn | default<O2>,function(gvn)
          sroa,globalopt | function(sroa),globalopt
          loop-rotate,gvn | function(loop(loop-rotate),gvn)
          sroa,licm | function(sroa,loop-mssa(licm))
          function(sroa,licm) | function(sroa,loop-mssa(licm))
          function(sroa,loop(licm)) | function(sroa,loop-mssa(licm))
          indvars,licm | function(loop-mssa(indvars,licm))
          loop(licm,loop-unroll-full) | function(loop-mssa(licm),loop(loop-unroll-full))
          loop(loop-unroll) | function(loop-unroll)
          loop(indvars,loop-vectorize,loop-deletion) | function(loop(indvars),loop-vectorize,loop(loop-deletion))
          function(sroa,loop(globalopt),gvn) | function(sroa),globalopt,function(gvn)
          inline,sroa,gvn | cgscc(inline),function(sroa,gvn)
          cgscc(inline,sroa,licm) | cgscc(inline,function(sroa),function(loop-mssa(licm)))
          sroa,devirt<2>(inline) | function(sroa),cgscc(devirt<2>(inline))
          globalopt,function<no-rerun>(sroa) | globalopt,cgscc(function<no-rerun>(sroa))
          instcombine | function(instcombine<no-verify-fixpoint>)
          instcombine<max-iterations=2> | function(instcombine<max-iterations=2;no-verify-fixpoint>)
          instcombine<verify-fixpoint> | function(instcombine<verify-fixpoint>)
          globalopt,require<domtree>,require<globals-aa> | globalopt,function(require<domtree>),require<globals-aa>
          repeat<2>(sroa,globalopt) | function(sroa),globalopt,function(sroa),globalopt
          """)
  void nestsEveryTrap(String written, String nested) {
    assertThat(nest(written)).isEqualTo(nested);
  }

  @Test
  void nestsPollyWhereOptHasIt() {
    org.junit.jupiter.api.Assumptions.assumeTrue(
        LISTS.catalog(Job.silent()).find("polly-codegen").isPresent());
    assertThat(nest("globalopt,polly-prepare,polly-opt-isl,polly-codegen,gvn"))
        .isEqualTo("globalopt,function(polly-prepare,scop(polly-opt-isl,polly-codegen),gvn)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "loop-rotate,indvars",
        "licm,indvars",
        "sroa,loop-rotate,indvars",
        "sroa,verify,invalidate<all>,guard-widening",
        "indvars,guard-widening",
        "inline,function-attrs",
        "globalopt,inline,function-attrs,verify",
        "loop(indvars),loop(loop-deletion),gvn",
        "function(sroa),function(gvn)",
        "require<aa>,sroa,print<loops>",
        "thinlto-pre-link<O2>"
      })
  void aListThatOptAcceptsKeepsItsMeaning(String written) {
    assertThat(OPT.spellOut(nest(written), Job.silent()))
        .isEqualTo(OPT.spellOut(written, Job.silent()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"O1", "O2", "O3", "Os", "Oz"})
  void anExpandedLevelIsWhatOptPrintsAndNeedsNoRepair(String level) {
    String expanded = String.join("\n", LISTS.expand(level, Job.silent()));
    assertThat(LISTS.resolve(expanded, Job.silent()))
        .isEqualTo(new PassList(OPT.spellOut("default<" + level + ">", Job.silent()), List.of()));
  }

  @Test
  void saysWhatItChangedInAWrittenWrapper() {
    assertThat(LISTS.resolve("loop(licm,loop-unroll)", Job.silent()).repairs())
        .containsExactly(
            "loop(...) became loop-mssa(...), because LICM needs MemorySSA.",
            "loop-unroll cannot run inside loop(...), so it was moved out.");
  }

  @Test
  void readsAListAsAnEditorSavesIt() {
    assertThat(
            nest(
                "\uFEFF# café\r\n sroa # first, (really)\r\n\r\ngvn< no-pre ;\r\n load-pre >,\r\n"))
        .isEqualTo("function(sroa,gvn<no-pre;load-pre>)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sroa,lcim | 6 | Did you mean licm?
          sroa,vectorize | 6 | Did you mean loop-vectorize?
          o3 | 1 | Did you mean O3?
          require<domtre> | 1 | Did you mean require<domtree>?
          sroa,adce,gvn<no-pree>,dse | 11 | Did you mean no-pre?
          dse,instcombine<max-iterations=x> | 5 | max-iterations
          sroa,default<O9> | 6 | opt rejects this
          adce<fast> | 1 | takes no parameters
          gvn<pre,load-pre> | 8 | semicolons
          gvn<pre | 4 | never closed
          function(sroa | 9 | never closed
          sroa) | 5 | closes nothing
          sroa,,gvn | 6 | name is missing
          sroa gvn | 6 | comma is missing
          function() | 1 | holds no pass
          functoin(sroa) | 1 | Did you mean function?
          devirt(inline) | 1 | needs a count
          view-cfg | 1 | opens a window
          repeat<9999>(repeat<999>(dce)) | 1 | more than 5000 passes
          '# nothing' | 1 | empty
          """)
  void aFaultIsBadInputWithItsPlace(String written, int column, String advice) {
    assertThatThrownBy(() -> LISTS.resolve("List", written, Job.silent()))
        .isInstanceOfSatisfying(
            HotloopException.class, e -> assertThat(e.kind().exitCode()).isEqualTo(2))
        .hasMessageStartingWith("List, line 1, column " + column + ": ")
        .hasMessageContaining(advice);
  }

  @Test
  void marksTheFaultOnItsOwnLine() {
    assertThatThrownBy(() -> LISTS.resolve("List", "sroa\r\ngvn, lcim\r\ndse", Job.silent()))
        .hasMessage(
            "List, line 2, column 6: There is no pass named lcim.\n  gvn, lcim\n       ^^^^\nDid you mean licm?");
  }

  @Test
  void refusesWhatIsTooDeepOrTooLong() {
    assertThatThrownBy(() -> nest("function(".repeat(20_000))).hasMessageContaining("32 deep");
    assertThatThrownBy(() -> nest("dce,".repeat(200_000)))
        .hasMessageContaining("500,000 characters");
  }

  @Test
  void completesNamesAndParameters() {
    PassCatalog catalog = LISTS.catalog(Job.silent());
    assertThat(Completions.at(catalog, "sroa,lic", 8).getFirst())
        .isEqualTo(
            new Completions.Completion(
                5,
                8,
                "licm",
                "loop",
                String.join("; ", catalog.find("licm").orElseThrow().parameters())));
    assertThat(catalog.find("licm").orElseThrow().parameters()).contains("allowspeculation");
    assertThat(Completions.at(catalog, "gvn<pre;no-l>", 12).getFirst().text())
        .isEqualTo("no-load-pre");
    assertThat(Completions.at(catalog, "require<domt>", 12).getFirst())
        .isEqualTo(new Completions.Completion(0, 13, "require<domtree>", "function", ""));
    assertThat(Completions.at(catalog, "# lic", 5)).isEmpty();
  }

  @Test
  void diffsListsPassByPass() {
    PassDiff diff =
        PassDiff.of(
            LISTS.expand(nest("sroa,gvn<pre>,dse"), Job.silent()),
            LISTS.expand(nest("sroa,licm,gvn<no-pre>"), Job.silent()));
    assertThat(diff.text())
        .isEqualTo("+   loop-mssa(\n+     licm\n+   )\n-   gvn<pre>\n+   gvn<no-pre>\n-   dse\n");
    assertThat(diff.summary()).isEqualTo("1 only in A, 1 only in B, 1 with other parameters");
  }
}
