package dev.hotloop.cpi.export;

import dev.hotloop.core.code.Listing;
import dev.hotloop.core.code.SourceLocation;
import dev.hotloop.core.profile.Cost;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.core.text.CsvTable;
import dev.hotloop.cpi.ProfiledCode;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The columns of a profile's four tables. Their names are promises. */
final class CsvTables {
  private CsvTables() {}

  static void instructions(ProfiledCode result, Writer out) throws IOException {
    var table = new CsvTable<Profile.InstructionCost>();
    table
        .column("module", Profile.InstructionCost::module)
        .column("address", row -> hex(row.address()))
        .column("function", Profile.InstructionCost::function)
        .column("instruction", Profile.InstructionCost::text);
    place(table, Profile.InstructionCost::location);
    cost(table, result.profile(), "count", Profile.InstructionCost::cost);
    part(table, "raw", Profile.InstructionCost::raw);
    table.write(result.profile().instructions(), out);
  }

  static void loops(ProfiledCode result, Writer out) throws IOException {
    var bounds = new HashMap<String, Double>();
    result.diagnosis().bounds().forEach(it -> bounds.put(it.loopId(), it.cyclesPerIteration()));
    var table = new CsvTable<Profile.LoopCost>();
    table
        .column("id", Profile.LoopCost::id)
        .column("parent", Profile.LoopCost::parentId)
        .column("depth", Profile.LoopCost::depth)
        .column("module", Profile.LoopCost::module)
        .column("address", row -> hex(row.address()))
        .column("function", Profile.LoopCost::function);
    place(table, row -> row.source() == null ? null : row.source().start());
    table
        .column("iterations", Profile.LoopCost::iterations)
        .column("invocations", Profile.LoopCost::invocations);
    cost(table, result.profile(), "instructions", Profile.LoopCost::cost);
    table
        .column("cycles_per_iteration", Profile.LoopCost::cyclesPerIteration)
        .column("simulated_cycles_per_iteration", row -> bounds.get(row.id()));
    part(table, "self", Profile.LoopCost::self);
    part(table, "inclusive", Profile.LoopCost::inclusive);
    table.write(result.profile().loops(), out);
  }

  static void functions(ProfiledCode result, Writer out) throws IOException {
    var table = new CsvTable<Profile.FunctionCost>();
    table
        .column("module", Profile.FunctionCost::module)
        .column("address", row -> hex(row.address()))
        .column("function", Profile.FunctionCost::name);
    place(table, Profile.FunctionCost::location);
    cost(table, result.profile(), "instructions", Profile.FunctionCost::cost);
    part(table, "inclusive", Profile.FunctionCost::inclusive);
    table.column("uncounted", Profile.FunctionCost::uncounted);
    table.write(result.profile().functions(), out);
  }

  static void lines(ProfiledCode result, Writer out) throws IOException {
    var table = new CsvTable<Profile.LineCost>();
    table.column("file", Profile.LineCost::file).column("line", Profile.LineCost::line);
    cost(table, result.profile(), "instructions", Profile.LineCost::cost);
    table.write(result.profile().lines(), out);
  }

  private static <T> void place(CsvTable<T> table, Function<T, @Nullable SourceLocation> location) {
    Function<T, Optional<SourceLocation>> at = row -> Optional.ofNullable(location.apply(row));
    table
        .column("file", row -> at.apply(row).map(SourceLocation::file).orElse(null))
        .column("line", row -> at.apply(row).map(SourceLocation::line).orElse(null));
  }

  private static <T> void cost(
      CsvTable<T> table, Profile profile, String countName, Function<T, Cost> cost) {
    table
        .column("samples", row -> cost.apply(row).samples())
        .column("cycles", row -> Math.round(cost.apply(row).cycles()))
        .column("cycle_source", _ -> profile.cycleSource().label())
        .column("relative_error", row -> cost.apply(row).relativeError())
        .column("share", row -> cost.apply(row).share())
        .column(countName, row -> cost.apply(row).instructions())
        .column("cpi", row -> cost.apply(row).cpi());
  }

  private static <T> void part(CsvTable<T> table, String prefix, Function<T, Cost> cost) {
    table
        .column(prefix + "_samples", row -> cost.apply(row).samples())
        .column(prefix + "_cycles", row -> Math.round(cost.apply(row).cycles()))
        .column(prefix + "_share", row -> cost.apply(row).share());
  }

  private static @Nullable String hex(long address) {
    return address == Listing.NO_ADDRESS ? null : "0x" + Long.toHexString(address);
  }
}
