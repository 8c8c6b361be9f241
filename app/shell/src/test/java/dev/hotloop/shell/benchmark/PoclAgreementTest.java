package dev.hotloop.shell.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.job.Job;
import dev.hotloop.divergence.kernel.Survey;
import dev.hotloop.divergence.run.Layout;
import dev.hotloop.divergence.run.Simulator;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PoclAgreementTest {
  @Test
  void theSimulatorLeavesTheOpenClSamplesBuffersAsPoclDoes() {
    var compared = new ArrayList<String>();
    GpuSuite.each(
        List.of("sample-projects/gpu-opencl"),
        (compiler, survey) -> {
          for (Survey.Run run : survey.simulate(new Simulator.Mode(false, false), Job.silent())) {
            List<Layout.Content> expected =
                OpenClRun.onPocl(compiler, run.kernel(), run.launch()).buffers();
            assertThat(run.profile().contents())
                .as(run.kernel().name())
                .isNotEmpty()
                .isEqualTo(expected);
            compared.add(run.kernel().name());
          }
        });
    assertThat(compared).hasSize(4);
  }
}
