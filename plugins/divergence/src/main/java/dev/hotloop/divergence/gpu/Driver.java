package dev.hotloop.divergence.gpu;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.project.KernelLaunch;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.remote.WorkFolder;
import dev.hotloop.core.toolchain.NativeProgram;
import dev.hotloop.divergence.front.KernelCompiler;
import dev.hotloop.divergence.kernel.Kernel;
import dev.hotloop.divergence.run.Grid;
import dev.hotloop.divergence.run.Layout;
import dev.hotloop.divergence.run.Signature;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs one launch of several versions of a kernel, through a helper that calls NVIDIA's driver. */
final class Driver implements AutoCloseable {
  private static final NativeProgram HELPER =
      new NativeProgram(Driver.class, "gpu-run", List.of("-ldl"));
  private static final int NO_GPU = 3;

  private final KernelCompiler compiler;
  private final Job job;
  private final Path folder;
  private final WorkFolder there;
  private final List<Layout.Content> contents;

  /** The helper's steps that every call starts with; gpu-run.c describes them. */
  private final List<String> setUp = new ArrayList<>();

  private String device = "";

  Driver(
      KernelCompiler compiler,
      Target machine,
      Kernel kernel,
      KernelLaunch launch,
      List<Path> versions,
      Job job) {
    this.compiler = compiler;
    this.job = job;
    folder = compiler.newFile("-gpu");
    Grid grid = Grid.of(launch, kernel.width());
    var layout = new Layout(kernel.unit(), kernel.body(), launch, grid);
    contents = layout.contents();
    setUp.add(kernel.body().code().symbol());
    Stream.of(grid.blocks(), grid.threads().shape(), List.of(launch.sharedBytes()))
        .flatMap(List::stream)
        .forEach(size -> setUp.add(size.toString()));
    for (int i = 0; i < contents.size(); i++) {
      Layout.Content content = contents.get(i);
      String file = write("memory" + i, content.toArray());
      // A variable that the launch leaves alone may hold addresses, which only the driver knows.
      setUp.addAll(
          content.symbol().isEmpty()
              ? List.of("buffer", file)
              : List.of(
                  launch.symbols().containsKey(content.name()) ? "symbol" : "watch",
                  content.symbol(),
                  file));
    }
    parameters(kernel, launch, layout);
    for (int i = 0; i < versions.size(); i++) {
      setUp.addAll(List.of("module", write(i + ".ptx", SourceText.read(versions.get(i)).bytes())));
    }
    FileTrees.copy(
        HELPER.executable(compiler.project(), compiler.toolchain(), job).resolveSibling(""),
        folder,
        file -> file.endsWith(HELPER.name()));
    there = WorkFolder.on(machine, folder, compiler.toolchain(), job);
  }

  private void parameters(Kernel kernel, KernelLaunch launch, Layout layout) {
    int buffers = 0;
    for (int parameter = 0; parameter < kernel.body().code().parameters().size(); parameter++) {

      var pointers = new ArrayList<String>();
      for (int i = 0; i < layout.fields().size(); i++) {
        Signature.Field field = layout.fields().get(i);
        if (field.isShared()) {
          throw HotloopException.badInput(
              kernel.name()
                  + " takes a pointer to local memory, which NVIDIA's driver API cannot pass.",
              "Declare `" + field.name() + "` as a __local array inside the kernel.");
        } else if (field.parameter() == parameter
            && launch.args().get(i) instanceof KernelLaunch.Buffer) {
          pointers.addAll(
              List.of("pointer", Integer.toString(buffers++), Long.toString(field.offset())));
        }
      }
      setUp.addAll(
          List.of("parameter", write("parameter" + parameter, layout.parameterBytes(parameter))));
      setUp.addAll(pointers);
    }
  }

  private String write(String name, byte[] bytes) {
    FileTrees.writeWhole(folder.resolve(name), bytes);
    return name;
  }

  private static ByteBuffer read(Path file) {
    try {
      return ByteBuffer.wrap(Files.readAllBytes(file));
    } catch (IOException e) {
      throw HotloopException.io("read " + file, e);
    }
  }

  /** Known after the first run. */
  String device() {
    return device;
  }

  /** The seconds of each run. Every one starts from the launch's own buffers. */
  List<Double> time(List<Integer> order) {
    // The first run of a version also loads it.
    List<Integer> all = Stream.concat(order.stream().distinct(), order.stream()).toList();
    try (var _ = MachineLock.timing(job)) {
      List<String> lines =
          call(
              all.stream().flatMap(version -> Stream.of("run", version.toString())).toList(),
              all.size());
      return lines.subList(all.size() - order.size(), all.size()).stream()
          .map(milliseconds -> Double.parseDouble(milliseconds) / 1e3)
          .toList();
    }
  }

  /** The buffers and variables after one run. */
  List<Layout.Content> result(int version) {
    call(List.of("run", Integer.toString(version), "save"), 1);
    return IntStream.range(0, contents.size())
        .mapToObj(i ->
            new Layout.Content(
                contents.get(i).name(),
                contents.get(i).symbol(),
                read(there.fetch("memory" + i + ".out", job))))
        .toList();
  }

  /** One of a version's own variables after one run. */
  ByteBuffer variable(int version, String symbol) {
    call(List.of("run", Integer.toString(version), "read", symbol, "variable.out"), 1);
    return read(there.fetch("variable.out", job));
  }

  private List<String> call(List<String> steps, int runs) {
    Project project = compiler.project();
    Command command =
        Command.of(List.of("./" + HELPER.name()))
            .with(setUp)
            .with(steps)
            .setting(project.run().env())
            .limitedTo(project.run().timeout().multipliedBy(runs));
    ProcessResult result = there.run(command, job);
    String said = result.stderr().strip().lines().findFirst().orElse("");
    if (result.exitCode() == NO_GPU) {
      throw HotloopException.toolMissing(
          "No NVIDIA GPU can be used: " + said + ".",
          "Leave out --gpu for simulated figures, or use a machine with NVIDIA's driver.");
    }
    result.orFail(
        HotloopException.Kind.PROGRAM_FAILED,
        setUp.getFirst()
            + (result.timedOut()
                ? " did not end on the GPU."
                : " failed on the GPU: " + said + "."),
        "");
    // A kernel may print too.
    List<String> lines =
        result
            .stdout()
            .lines()
            .filter(line -> line.startsWith("hotloop:"))
            .map(line -> line.substring("hotloop:".length()))
            .toList();
    device = lines.getFirst();
    return lines.subList(1, lines.size());
  }

  @Override
  public void close() {
    there.close();
  }
}
