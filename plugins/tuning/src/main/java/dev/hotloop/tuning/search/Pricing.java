package dev.hotloop.tuning.search;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.Optimization;
import java.util.List;
import java.util.Map;

/** Says how much slower some lists of one file are than another. */
interface Pricing {
  Provenance provenance();

  /** Equal for two lists exactly if they give the same code. Throws if one does not compile. */
  String code(Optimization list);

  /** Each rival's time over the holder's. One that fails is left out. */
  Map<Optimization, Double> against(Optimization holder, List<Optimization> rivals);
}
