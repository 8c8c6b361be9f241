package dev.hotloop.core.testing;

import dev.hotloop.core.code.machine.MachineModule;
import dev.hotloop.core.code.machine.MachineReader;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.Project;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * Functions of random bytes. Hand-written code keeps tables among its instructions, and they decode
 * as anything.
 */
public final class Noise {
  public static final int FUNCTIONS = Fuzz.ROUNDS;

  private Noise() {}

  public static MachineModule module(Path folder, String triple) {
    var random = new Random(1);
    String directive = triple.startsWith("x86") ? ".long" : ".inst";
    var source = new StringBuilder();
    for (int i = 0; i < FUNCTIONS; i++) {
      source.append(
          ".globl f%1$d\n.type f%1$d, %%function\nf%1$d: %2$s %3$s\n.size f%1$d, .-f%1$d\n"
              .formatted(
                  i,
                  directive,
                  random
                      .ints(64)
                      .mapToObj(Integer::toUnsignedString)
                      .collect(Collectors.joining(","))));
    }
    Project project = TestProjects.single(folder, "noise.s", source.toString());
    Path library =
        TestProjects.library(
            folder.resolve("noise.s"), "--target=" + triple, "-nostdlib", "-fuse-ld=lld");
    return MachineReader.read(library, null, project, TestProjects.TOOLCHAIN, Job.silent());
  }
}
