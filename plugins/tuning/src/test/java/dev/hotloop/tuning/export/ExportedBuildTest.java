package dev.hotloop.tuning.export;

import static dev.hotloop.tuning.export.Checkout.RECIPE;
import static dev.hotloop.tuning.export.Checkout.image;
import static dev.hotloop.tuning.export.Checkout.quietly;
import static dev.hotloop.tuning.export.Checkout.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.testing.TestProjects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds through an export with the real tools, and expects the code of Hotloop's own build. */
class ExportedBuildTest {
  private static final String POLLY_STAGE =
      "function(sroa,instcombine<no-verify-fixpoint>,simplifycfg,loop(loop-rotate,indvars),"
          + (TestProjects.TOOLCHAIN.llvmMajor() >= 22
              ? "polly"
              : "polly-prepare,scop(polly-simplify,polly-optree,polly-delicm,polly-simplify,polly-opt-isl,polly-codegen)")
          + "),default<O3>";

  @TempDir Path temporary;

  private Checkout checkout() {
    return Checkout.write(temporary.resolve(Checkout.AWKWARD));
  }

  @Test
  void parallelMakeInAMovedCheckoutGivesTheSameCodeAndLeavesNothingBehind() throws IOException {
    Checkout first = Checkout.write(temporary.resolve("first"));
    Build build = first.export(first.project("-O2"), RECIPE);
    var moved = new Checkout(Files.move(first.root(), temporary.resolve(Checkout.AWKWARD)));
    TestProjects.write(
        moved.root().resolve("Makefile"),
        """
        CC = gcc
        CFLAGS = -O2 -MMD -MP
        app: main.o hot/util.o cold/util.o ; $(CC) $^ -lm -o $@
        hot/util.o: ; $(MAKE) -C hot
        """);
    TestProjects.write(
        moved.root().resolve("hot/Makefile"), "CC = gcc\nCFLAGS = -O2 -MMD\nutil.o:\n");
    Path scratch = Files.createDirectory(temporary.resolve("tmp $x"));
    String snippet = moved.root().resolve("tuned/hotloop.mk").toString();

    quietly(
        moved
            .tool("make", "-j3", "-f", snippet, "-f", "Makefile")
            .setting(Map.of("TMPDIR", scratch.toString())));

    assertThat(image(moved.root().resolve("app"))).isEqualTo(build.codeDigest());
    assertThat(moved.root().resolve("hot/util.d")).hasContent("util.o: util.c size.h");
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void aCmakeProjectForGccGivesTheSameCodeOutOfTree() {
    // CMake itself cannot build in a folder with a double quote.
    Checkout checkout = Checkout.write(temporary.resolve("it's my é"));
    TestProjects.write(
        checkout.root().resolve("CMakeLists.txt"),
        """
        cmake_minimum_required(VERSION 3.21)
        project(app C)
        add_compile_options(-O2 -Wall -Werror -Wlogical-op -fipa-pta --param=max-unroll-times=2)
        add_library(parts STATIC hot/util.c cold/util.c)
        add_executable(app main.c)
        target_link_libraries(app parts)
        """);
    Command configure = checkout.tool("cmake", "-S", ".", "-DCMAKE_C_COMPILER=gcc");
    succeed(configure.with("-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"));
    Build build = checkout.export(ProjectLoader.open(checkout.root(), Job.silent()), RECIPE);
    Path outside = temporary.resolve("out side");
    Path snippet = checkout.root().resolve("tuned/hotloop.cmake");

    quietly(configure.with("-B", outside.toString(), "-DCMAKE_PROJECT_INCLUDE=" + snippet));
    quietly(checkout.tool("cmake", "--build", outside.toString(), "-j2"));

    assertThat(image(outside.resolve("app"))).isEqualTo(build.codeDigest());
    assertThat(outside.resolve("CMakeFiles/parts.dir/hot/util.c.o.d"))
        .content()
        .startsWith("CMakeFiles/parts.dir/hot/util.c.o:")
        .contains("size.h");
  }

  @Test
  void asCmakesCxxCompilerItPassesTheProbesAndGivesTheSameCode() {
    var checkout = new Checkout(temporary.resolve("my é"));
    String source =
        """
        extern "C" int printf(const char *, ...);
        template <class T> T sum(T n) { T s = 0; while (n > 0) s += n % 7, n--; return s; }
        int main(int count, char **) try { throw sum(count * 100); } catch (int s) { printf("%d", s); }
        """;
    Build build =
        checkout.export(
            TestProjects.single(checkout.root(), "main.cpp", source),
            Recipe.everywhere(Checkout.SHORT_LIST));
    TestProjects.write(
        checkout.root().resolve("CMakeLists.txt"),
        """
        cmake_minimum_required(VERSION 3.21)
        project(app CXX)
        add_executable(app main.cpp)
        target_link_libraries(app m)
        """);
    Path wrapper = checkout.root().resolve("tuned/hotloop-c++");

    assertThat(
            quietly(checkout.tool("cmake", "-GNinja", "-Bout", "-DCMAKE_CXX_COMPILER=" + wrapper)))
        .contains("identification is Clang", "ABI info - done");
    assertThat(quietly(checkout.tool("cmake", "--build", "out"))).doesNotContain("warning");

    assertThat(image(checkout.root().resolve("out/app"))).isEqualTo(build.codeDigest());
  }

  @Test
  void pollyStillFiresFromAnOptionAndFromAStage() {
    Checkout checkout = checkout();
    for (Optimization polly :
        List.of(
            new Optimization("default<O3>", List.of("-polly"), List.of()),
            Optimization.of(POLLY_STAGE))) {
      Build build = checkout.export(checkout.project("-O3"), Checkout.tuning(polly));

      assertThat(image(checkout.buildAtOnce("-O3"))).isEqualTo(build.codeDigest());
      assertThat(image(checkout.buildAtOnce("-O3", "-g"))).isEqualTo(build.codeDigest());
      assertThat(quietly(checkout.cc("-O3", "-S", "-emit-llvm", "hot/util.c", "-o", "-")))
          .contains("polly.indvar");
    }
  }

  @Test
  void levelsOptionsAndLtoAreTreatedAsInHotloopsBuild() {
    Checkout checkout = checkout();
    var recipe =
        new Recipe(
            new Optimization("", List.of(), List.of("-align-all-functions=7")),
            Map.of(
                "hot/util.c",
                Optimization.of("default<O3>"),
                "cold/util.c",
                new Optimization("O2", List.of("-force-vector-interleave=3"), List.of())));
    for (String[] flags :
        new String[][] {{"-O0", "-mllvm", "-unroll-count=5"}, {"-Ofast", "-w", "-flto"}}) {
      Build build = checkout.export(checkout.project(flags), recipe);

      assertThat(image(checkout.buildAtOnce(flags))).as(flags[0]).isEqualTo(build.codeDigest());
      FileTrees.delete(checkout.root().resolve("app"));
    }
  }
}
