package dev.hotloop.tuning.export;

import static dev.hotloop.core.testing.TestProjects.TOOLCHAIN;
import static dev.hotloop.tuning.export.Checkout.image;
import static dev.hotloop.tuning.export.Checkout.quietly;
import static dev.hotloop.tuning.export.Checkout.run;
import static dev.hotloop.tuning.export.Checkout.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.toolchain.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The wrapper as a compiler. Each test has its own copy of one exported checkout. */
class WrapperTest {
  /** The recipe's -align-all-functions=6. */
  private static final String TUNED = ".p2align\t6";

  @TempDir static Path original;
  private static Build build;
  @TempDir Path temporary;
  private Checkout checkout;
  private Path root;

  @BeforeAll
  static void export() {
    Checkout exported = Checkout.write(original);
    build = exported.export(exported.project(), Checkout.RECIPE);
  }

  @BeforeEach
  void copy() {
    root = temporary.resolve(Checkout.AWKWARD);
    FileTrees.copy(original, root, file -> !file.endsWith(".hotloop"));
    checkout = new Checkout(root);
  }

  private Command assembly(String source) {
    return checkout.cc("-S", source, "-o", "-");
  }

  @Test
  void onlyTheFileInTheRecipeIsTunedHoweverItIsNamed() throws IOException {
    Files.createSymbolicLink(root.resolve("link"), root.resolve("hot"));

    for (String name : List.of("link/util.c", "cold/../hot/util.c", root + "/hot/util.c")) {
      assertThat(quietly(assembly(name))).as(name).contains(TUNED);
    }
    assertThat(quietly(assembly("cold/util.c"))).doesNotContain(TUNED);
  }

  @Test
  void outputsAndDependencyFilesAreNamedAsClangNamesThem() throws IOException {
    String source = root + "/hot/util.c";
    List<List<String>> calls =
        List.of(
            List.of("-c", "-MD", source, root + "/main.c"),
            List.of("-c", "-MMD", "-MP", source, "-oa $b.obj"),
            List.of("-c", "-MMD", "-MFdeps", "-MT", "x y", "-x", "c", source, "-o", "out"),
            List.of("-S", "-Wp,-MMD,old style", source),
            List.of("-shared", "-fPIC", "-MMD", "-xc", source, "-o", "lib.so"),
            List.of("-MM", "-MF", "only", source));
    for (List<String> call : calls) {
      Path ours = Files.createTempDirectory(temporary, "");
      Path clangs = Files.createTempDirectory(temporary, "");
      quietly(checkout.cc().with(call).in(ours));
      quietly(TOOLCHAIN.command(Tool.CLANG).with(call).in(clangs));

      assertThat(FileTrees.list(ours).stream().map(ours::relativize))
          .as("%s", call)
          .containsExactlyElementsOf(
              FileTrees.list(clangs).stream().map(clangs::relativize).toList());
      FileTrees.list(clangs).stream()
          .filter(file -> file.toString().matches(".*(\\.d|deps|style|only)"))
          .forEach(
              file -> assertThat(ours.resolve(file.getFileName())).hasSameTextualContentAs(file));
    }
  }

  @Test
  void responseFilesAreReadAndTheirWordsStayText() {
    TestProjects.write(
        root.resolve("all args"),
        "main.c @inner\r\n'cold/util.c' -lm -o \"it's \\\"$(touch x)\\\" `y`\\\\\"\n"
            + String.join("\n", Collections.nCopies(2100, "-DUNUSED")));
    TestProjects.write(root.resolve("inner"), "hot/u\\til.c '-DX=a b;*'");

    quietly(checkout.cc("@all args"));

    assertThat(image(root.resolve("it's \"$(touch x)\" `y`\\"))).isEqualTo(build.codeDigest());
    assertThat(root.resolve("x")).doesNotExist();
    TestProjects.write(root.resolve("inner"), "@inner");
    assertThat(run(checkout.cc("@inner")).stderr()).contains("includes itself");
  }

  @Test
  void callsThatGenerateNoCodeGoToClang() {
    assertThat(quietly(checkout.cc("--version"))).contains("clang version");
    assertThat(succeed(checkout.cc("-v")).stderr()).contains("clang version");
    assertThat(quietly(checkout.cc("-E", "-dM", "hot/util.c"))).contains("__OPTIMIZE__", "N 160");
    assertThat(quietly(checkout.cc("-E", "-xc", "-").readingFrom(root.resolve("cold/util.c"))))
        .contains("void fill");
    assertThat(run(checkout.cc("-c", "main.c", "hot/util.c", "-o", "both.o")).stderr())
        .contains("cannot specify -o");
  }

  @Test
  void aFailingStepGivesItsExitCodeAndLeavesNothing() throws IOException {
    Path scratch = Files.createDirectory(temporary.resolve("scratch"));
    Command compile = checkout.cc("-c", "hot/util.c").setting(Map.of("TMPDIR", scratch.toString()));

    ProcessResult frontEnd = run(compile.with("-Dproduct=1"));
    ProcessResult opt = run(compile.setting(llvm("exec \"$real\" \"$@\"", "exit 42")));

    assertThat(frontEnd.exitCode()).isEqualTo(1);
    assertThat(frontEnd.stderr()).contains("hot/util.c:3");
    assertThat(opt.exitCode()).isEqualTo(42);
    assertThat(opt.stderr()).contains("opt failed on hot/util.c");
    assertThat(scratch).isEmptyDirectory();
    assertThat(root.resolve("util.o")).doesNotExist();
  }

  @Test
  void aMissingOrDifferentLlvmIsNamed() {
    Command compile = checkout.cc("-c", "hot/util.c");
    Map<String, String> older =
        llvm(
            "[ \"$1\" != -dumpversion ] || exec echo 7.0.1; exec \"$real\" \"$@\"",
            "exec \"$real\" \"$@\"");

    ProcessResult missing = run(compile.setting(Map.of("HOTLOOP_LLVM", temporary.toString())));
    ProcessResult refused = run(compile.setting(older));

    assertThat(List.of(missing.exitCode(), refused.exitCode())).containsOnly(3);
    assertThat(missing.stderr()).contains("holds no bin/clang");
    assertThat(refused.stderr()).contains("error", TOOLCHAIN.llvmVersion(), "7.0.1");
    assertThat(succeed(compile.setting(older).setting(Map.of("HOTLOOP_ANY_LLVM", "1"))).stderr())
        .contains("warning", "7.0.1");
  }

  /** An installation whose clang and opt are scripts, which know the real tool as $real. */
  private Map<String, String> llvm(String clang, String opt) {
    Path home = temporary.resolve("other llvm");
    Map.of(Tool.CLANG, clang, Tool.OPT, opt)
        .forEach((tool, script) -> {
          String real = Command.quote(TOOLCHAIN.require(tool).toString());
          Path file =
              TestProjects.write(
                  home.resolve("bin").resolve(tool.program()),
                  "#!/bin/sh\nreal=" + real + "\n" + script + "\n");
          assertThat(file.toFile().setExecutable(true)).isTrue();
        });
    return Map.of("HOTLOOP_LLVM", home.toString());
  }

  @Test
  void itWarnsOfWhatWasNotChecked() {
    assertThat(succeed(assembly("hot/util.c").with("-O2", "-mno-red-zone")).stderr())
        .contains("tuned with '-O3' and is built with '-O2 -mno-red-zone'");
    ProcessResult sanitized = succeed(assembly("hot/util.c").with("-fsanitize=address"));
    assertThat(sanitized.stderr()).contains("without its recipe");
    assertThat(sanitized.stdout()).contains("__asan_report");

    TestProjects.write(root.resolve("hot/size.h"), "#define N 161\n");
    ProcessResult edited = succeed(assembly("hot/util.c"));
    assertThat(edited.stderr()).contains("hot/size.h has changed");
    assertThat(edited.stdout()).contains(TUNED);
  }

  @Test
  void aProjectThatIsElsewhereIsNamedByAVariable() throws IOException {
    Command another = assembly(original + "/hot/util.c");
    assertThat(succeed(another).stderr()).contains("only a copy", "HOTLOOP_ROOT");
    assertThat(quietly(another.setting(Map.of("HOTLOOP_ROOT", original.toString()))))
        .contains(TUNED);

    Path alone = Files.move(root.resolve("tuned"), temporary.resolve("alone"));
    assertThat(succeed(Command.of(alone.resolve("hotloop-cc"), "-c", "main.c").in(root)).stderr())
        .contains("no tuned file", "HOTLOOP_ROOT");
  }

  @Test
  void aFlagThatClangLacksIsAnErrorUntilItIsDropped() {
    Command compile = checkout.cc("gcc", "-fipa-pta", "-c", "hot/util.c");

    assertThat(run(compile).stderr()).contains("unknown argument");
    quietly(compile.setting(Map.of("HOTLOOP_DROP", "-fother -fipa-pta")));
    assertThat(root.resolve("util.o")).isNotEmptyFile();
  }
}
