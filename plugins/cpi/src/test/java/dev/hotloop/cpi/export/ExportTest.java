package dev.hotloop.cpi.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotloop.core.code.Listing;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.profile.CallNode;
import dev.hotloop.core.profile.Cost;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.text.CsvTable;
import dev.hotloop.core.text.Formats;
import dev.hotloop.cpi.ProfiledCode;
import dev.hotloop.cpi.Programs;
import dev.hotloop.cpi.view.Records;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportTest {
  @TempDir Path folder;

  /** main calls work from a loop; work recurses, and calls memcpy. One stack has lost main. */
  private static Records program() {
    var made = new Records(100);
    made.function("work", 0x200, 70, 7000L);
    made.function("memcpy", Listing.NO_ADDRESS, 20, null);
    made.function("main", 0x100, 10, 510L);
    made.instruction("main", 0x100, "add eax, 1", 3, 10, 0, 500L);
    made.instruction("main", 0x104, "call work", 4, 0, 10, 10L);
    made.instruction("work", 0x200, "imul rbx, rax", 9, 70, 70, 7000L);
    made.loop("outer", null, "main", 0x100, 3, 10, 500);
    int main = made.call(CallNode.NO_PARENT, "main", null, 0);
    int work = made.call(made.call(main, "any", "outer", 10), "work", null, 40);
    made.call(made.call(work, "work", null, 25), "memcpy", null, 20);
    made.call(CallNode.NO_PARENT, "work", null, 5);
    return made;
  }

  private static String text(ExportFormat format, Records records) throws IOException {
    var out = new StringWriter();
    format.write(records.result(), out);
    return out.toString();
  }

  @Test
  void csvLeavesUnknownEmpty() throws IOException {
    assertThat(text(ExportFormat.FUNCTIONS, program()))
        .startsWith(
            "module,address,function,file,line,samples,cycles,cycle_source,relative_error,share,instructions,cpi,")
        .contains(
            "\r\napp,0x200,work,/src/a.c,1,70,70000,estimated,0.2342648,0.7,7000,10,70,70000,0.7,\r\n")
        .contains("\r\napp,,memcpy,,,20,20000,estimated,0.4382693,0.2,,,20,20000,0.2,It is not");
    assertThat(text(ExportFormat.INSTRUCTIONS, program()))
        .contains("\r\napp,0x104,main,call work,/src/a.c,4,0,0,estimated,,0,10,,10,10000,0.1\r\n");
  }

  @Test
  void csvQuotesTextAndDisarmsFormulas() throws IOException {
    var out = new StringWriter();
    new CsvTable<Object>()
        .column("value", value -> value)
        .write(
            List.of(
                "a,b",
                "say \"hi\"",
                "two\nlines",
                "=1+1",
                " @x",
                "-f",
                "+g,h",
                "a;=b",
                "a=b",
                -2.5,
                1e-9),
            out);
    assertThat(out.toString().split("\r\n"))
        .containsExactly(
            "value",
            "\"a,b\"",
            "\"say \"\"hi\"\"\"",
            "\"two\nlines\"",
            "'=1+1",
            "' @x",
            "'-f",
            "\"'+g,h\"",
            "\"a;=b\"",
            "a=b",
            "-2.5",
            "0.000000001");
  }

  @Test
  void foldedStacksHoldLoops() throws IOException {
    Records made = program();
    made.call(0, "odd;name\n", null, 1);
    assertThat(text(ExportFormat.FOLDED, made))
        .isEqualTo(
            """
            main;loop a.c:3 10000
            main;loop a.c:3;work 40000
            main;loop a.c:3;work;work 25000
            main;loop a.c:3;work;work;memcpy 20000
            main;odd:name  1000
            work 5000
            """);
  }

  @Test
  void foldedStacksWithoutCallersStillAddUp() throws IOException {
    Records made = program();
    made.calls.clear();
    assertThat(text(ExportFormat.FOLDED, made))
        .isEqualTo("main;loop a.c:3 10000\nmemcpy 20000\nwork 70000\n");
  }

  @Test
  void callgrindAnnotateReadsOwnAndInclusiveCosts() {
    Path file = folder.resolve("callgrind.out");
    ExportFormat.CALLGRIND.save(program().result(), file, Job.silent());
    assertThat(annotate(file, "--show=Cycles,Samples,Ir"))
        .contains(
            "100,000 100 7,510 PROGRAM TOTALS",
            "70,000 70 7,000 /src/a.c:work [app]",
            "20,000 20 0 ???:memcpy [app]",
            "10,000 10 510 /src/a.c:main [app]");
    assertThat(annotate(file, "--inclusive=yes", "--tree=calling"))
        .contains(
            "95,000 * /src/a.c:main [app]",
            "85,000 > /src/a.c:work (10x) [app]",
            "90,000 * /src/a.c:work [app]",
            "20,000 * ???:memcpy [app]");
  }

  @Test
  void aCallsInstructionsIncludeThoseOfDeeperCalls() {
    Records made = program();
    made.function("wrapper", 0x300, 0, 6L);
    made.calls.clear();
    int main = made.call(CallNode.NO_PARENT, "main", null, 10);
    made.call(made.call(made.call(main, "wrapper", null, 0), "work", null, 50), "memcpy", null, 20);
    made.call(main, "work", null, 20);
    Path file = folder.resolve("callgrind.out");
    ExportFormat.CALLGRIND.save(made.result(), file, Job.silent());
    assertThat(annotate(file, "--inclusive=yes", "--show=Ir"))
        .contains(
            "7,516 /src/a.c:main [app]",
            "5,006 /src/a.c:wrapper [app]",
            "7,000 /src/a.c:work [app]");
  }

  @Test
  void callgrindAnnotateAgreesWithARealProfile() {
    ProfiledCode result =
        Programs.analyse(
            TestProjects.single(
                folder,
                "main.c",
                """
                __attribute__((noinline)) unsigned long spin(unsigned long x) {
                  for (int i = 0; i < 200000; i++) x = (x ^ x >> 7) * 0x9e3779b97f4a7c15;
                  return x;
                }
                volatile unsigned long sink = 1;
                int main(void) {
                  for (volatile int i = 0; i < 321; i++) sink = spin(sink);
                }
                """,
                "-O1"));
    Path file = folder.resolve("callgrind.out");
    ExportFormat.CALLGRIND.save(result, file, Job.silent());
    Cost spin = result.profile().functions().getFirst().cost();
    assertThat(annotate(file, "--show=Samples,Ir"))
        .anyMatch(line ->
            line.startsWith(
                    Formats.exact(spin.samples()) + " " + Formats.exact(spin.instructions()) + " ")
                && line.contains("main.c:spin"));
  }

  @Test
  void refusesPlacesThatCannotBeWritten() throws IOException {
    String plain = Files.writeString(folder.resolve("plain"), "").toString();
    assertThatThrownBy(options("--csv", plain)::check).hasMessageContaining("is not a folder");
    assertThatThrownBy(options("--folded", folder.toString())::check)
        .hasMessageContaining("it is a folder");
    assertThatThrownBy(options("--folded", plain, "--callgrind", plain)::check)
        .hasMessageContaining("Two exports");
  }

  @Test
  void replacesAnEarlierExportButNoOtherFile() throws IOException {
    for (String option : List.of("--folded", "--callgrind")) {
      ExportOptions again = options(option, folder.resolve("out" + option).toString());
      again.write(program().result(), Job.silent());
      again.check();
      for (String text : List.of("#define N 100\n", "int main() {}\n", "\177ELF\0\0 1\n")) {
        String other = Files.writeString(folder.resolve("main.c"), text).toString();
        assertThatThrownBy(options(option, other)::check)
            .hasMessageContaining("not an earlier export");
      }
    }
  }

  @Test
  void aCalleeInTheCallersFileNeedsNoFileOfItsOwn() throws IOException {
    assertThat(text(ExportFormat.CALLGRIND, program()))
        .contains("cob=(1)\ncfn=(1)\ncalls=10 ")
        .containsPattern("cfi=.*\ncfn=\\(\\d\\) memcpy\n");
  }

  @Test
  void writesEveryTableIntoANewFolder() {
    Path tables = folder.resolve("new/tables");
    ExportOptions options = options("--csv", tables.toString());
    options.check();
    options.write(program().result(), Job.silent());
    assertThat(tables.toFile().list())
        .containsExactlyInAnyOrder("instructions.csv", "loops.csv", "functions.csv", "lines.csv");
  }

  private static ExportOptions options(String... arguments) {
    return picocli.CommandLine.populateCommand(new ExportOptions(), arguments);
  }

  /** Its lines, without percentages and padding. */
  private static List<String> annotate(Path file, String... options) {
    var words =
        new ArrayList<>(
            List.of("callgrind_annotate", "--auto=no", "--threshold=100", "--show=Cycles"));
    words.addAll(List.of(options));
    words.add(file.toString());
    ProcessResult result = Processes.run(Command.of(words), Job.silent());
    assertThat(result.succeeded()).as(result.evidence()).isTrue();
    assertThat(result.stderr()).isEmpty();
    return result
        .stdout()
        .lines()
        .map(line -> line.replaceAll("\\( *[\\d.]+%\\)", "").replaceAll(" +", " ").strip())
        .toList();
  }
}
