package dev.hotloop.core.code.ir;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.worker.NativeLibrary;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A parsed and verified module in libLLVM's memory. Lives in the worker. */
public final class OpenModule implements AutoCloseable {
  private static final int RETURN_STATUS = 2;

  /** Where the attributes of a function itself are, as against those of a parameter. */
  public static final int FUNCTION_INDEX = -1;

  private static final int SHOWN_LINES = 12;
  private static final int SHOWN_COLUMNS = 300;
  private static final Pattern PLACED_ERROR = Pattern.compile("^:(\\d+):(\\d+): error: (.*)");
  private static final Pattern VERSIONS =
      Pattern.compile("Producer: 'LLVM ?(\\d{1,4})[^']*' Reader: 'LLVM ?(\\d{1,4})");
  private static final Map<String, NativeLibrary> LOADED = new HashMap<>();

  private final NativeLibrary llvm;
  private final Arena arena = Arena.ofConfined();
  private final MemorySegment first = arena.allocate(ValueLayout.JAVA_LONG);
  private final MemorySegment second = arena.allocate(ValueLayout.JAVA_LONG);
  private final long context;
  private long module;

  private OpenModule(NativeLibrary llvm) {
    this.llvm = llvm;
    this.context = llvm.call("LLVMContextCreate");
  }

  /** Reads text or bitcode. */
  public static OpenModule parse(String library, String file) {
    var opened = new OpenModule(LOADED.computeIfAbsent(library, OpenModule::load));
    try {
      opened.read(file);
      opened.verify(file);
      return opened;
    } catch (HotloopException e) {
      opened.close();
      throw e;
    }
  }

  /** Upgrading debug information would abort on IR that the verifier is about to explain. */
  private static NativeLibrary load(String library) {
    var llvm = new NativeLibrary(library);
    Arena forever = Arena.global();
    MemorySegment options =
        forever.allocateFrom(
            ValueLayout.JAVA_LONG,
            forever.allocateFrom("hotloop").address(),
            forever.allocateFrom("-disable-auto-upgrade-debug-info").address());
    llvm.call(
        "LLVMParseCommandLineOptions", 2, options.address(), forever.allocateFrom("").address());
    return llvm;
  }

  private void read(String file) {
    byte[] content;
    try {
      content = Files.readAllBytes(Path.of(file));
    } catch (IOException e) {
      throw HotloopException.io("read " + file, e);
    }
    byte[] mark = Character.toString(0xFEFF).getBytes(UTF_8);
    int start = Arrays.mismatch(content, mark) == mark.length ? mark.length : 0;
    long buffer =
        llvm.call(
            "LLVMCreateMemoryBufferWithMemoryRangeCopy",
            arena.allocateFrom(ValueLayout.JAVA_BYTE, content).address() + start,
            content.length - start,
            arena.allocateFrom(file).address());
    if (llvm.callInt("LLVMParseIRInContext", context, buffer, first.address(), second.address())
        != 0) {
      boolean bitcode = content.length >= 2 && content[0] == 'B' && content[1] == 'C';
      String message = take(second.get(ValueLayout.JAVA_LONG, 0)).replace(file, "");
      throw bitcode ? badBitcode(file, message) : badText(file, message);
    }
    module = first.get(ValueLayout.JAVA_LONG, 0);
  }

  private static HotloopException badText(String file, String message) {
    Matcher error = PLACED_ERROR.matcher(message);
    boolean placed = error.find();
    return new HotloopException(
        HotloopException.Kind.BAD_INPUT,
        placed
            ? "%s:%s:%s: invalid IR: %s."
                .formatted(file, error.group(1), error.group(2), error.group(3))
            : file + " is not valid IR.",
        excerpt(placed ? message.substring(error.end()) : message),
        "Correct it, or write it again with `clang -S -emit-llvm`.");
  }

  private static HotloopException badBitcode(String file, String message) {
    Matcher versions = VERSIONS.matcher(message);
    boolean newer =
        versions.find()
            && Integer.parseInt(versions.group(1)) > Integer.parseInt(versions.group(2));
    return new HotloopException(
        HotloopException.Kind.BAD_INPUT,
        newer
            ? "%s is bitcode from LLVM %s, which LLVM %s cannot read."
                .formatted(file, versions.group(1), versions.group(2))
            : file + " is truncated or damaged bitcode.",
        excerpt(message.replaceFirst("^: error: ", "")),
        newer
            ? "Set HOTLOOP_LLVM to that LLVM's folder, or compile the source with the older clang."
            : "Write it again with `clang -c -emit-llvm`.");
  }

  /** Like LLVM's own tools, drops debug information that is all that is wrong with a module. */
  private void verify(String file) {
    if (!complaints().isEmpty()) {
      llvm.call("LLVMStripModuleDebugInfo", module);
      String complaints = complaints();
      if (!complaints.isEmpty()) {
        throw new HotloopException(
            HotloopException.Kind.BAD_INPUT,
            file + " fails LLVM's verifier: " + complaints.lines().findFirst().orElse(""),
            excerpt(complaints.substring(complaints.indexOf('\n') + 1)),
            "Correct it, or write it again with `clang -S -emit-llvm`.");
      }
    }
  }

  /** What the verifier has against the module; empty if nothing. */
  public String complaints() {
    boolean broken = llvm.callInt("LLVMVerifyModule", module, RETURN_STATUS, first.address()) != 0;
    String message = take(first.get(ValueLayout.JAVA_LONG, 0));
    return broken ? message : "";
  }

  private static String excerpt(String message) {
    return message
        .lines()
        .filter(line -> !line.isBlank())
        .limit(SHOWN_LINES)
        .map(line -> line.substring(0, Math.min(line.length(), SHOWN_COLUMNS)))
        .collect(Collectors.joining("\n"));
  }

  public NativeLibrary llvm() {
    return llvm;
  }

  public long context() {
    return context;
  }

  public long handle() {
    return module;
  }

  /** The value of a function's string attribute; empty if it has none. */
  String functionAttribute(long function, String name) {
    long key = arena.allocateFrom(name).address();
    long attribute =
        llvm.call("LLVMGetStringAttributeAtIndex", function, FUNCTION_INDEX, key, name.length());
    return attribute == 0 ? "" : sizedString("LLVMGetStringAttributeValue", attribute);
  }

  public String text() {
    return take(llvm.call("LLVMPrintModuleToString", module));
  }

  /** A C string that lasts as long as the module is open. */
  public long string(String text) {
    return arena.allocateFrom(text).address();
  }

  /** A C array that lasts as long as the module is open. */
  public long array(long... handles) {
    return arena.allocateFrom(ValueLayout.JAVA_LONG, handles).address();
  }

  /** The attribute of a function, or of its parameter from 1; 0 if it has none of that name. */
  public long attribute(long function, int index, String name) {
    return llvm.call("LLVMGetEnumAttributeAtIndex", function, index, attributeKind(name));
  }

  public int attributeKind(String name) {
    return llvm.callInt("LLVMGetEnumAttributeKindForName", string(name), name.length());
  }

  /** The kinds of an instruction's metadata, without its location. */
  public List<Integer> metadataKinds(long instruction) {
    long entries =
        llvm.call("LLVMInstructionGetAllMetadataOtherThanDebugLoc", instruction, first.address());
    List<Integer> kinds =
        LongStream.range(0, first.get(ValueLayout.JAVA_LONG, 0))
            .mapToObj(i -> llvm.callInt("LLVMValueMetadataEntriesGetKind", entries, i))
            .toList();
    llvm.call("LLVMDisposeValueMetadataEntries", entries);
    // Despite its name, that function lists the location too.
    return kinds.stream().filter(kind -> kind != metadataKind("dbg")).toList();
  }

  /** The nodes of a named piece of metadata, as values. */
  public long[] namedMetadata(String name) {
    MemorySegment nodes =
        arena.allocate(
            ValueLayout.JAVA_LONG,
            llvm.callInt("LLVMGetNamedMetadataNumOperands", module, string(name)));
    llvm.call("LLVMGetNamedMetadataOperands", module, string(name), nodes.address());
    return nodes.toArray(ValueLayout.JAVA_LONG);
  }

  /** The operands of the node that is attached to a function under this name; none without one. */
  public long[] attachedOperands(long function, String name) {
    int kind = metadataKind(name);
    long entries = llvm.call("LLVMGlobalCopyAllMetadata", function, first.address());
    long node = 0;
    for (long i = 0; i < first.get(ValueLayout.JAVA_LONG, 0); i++) {
      if (llvm.callInt("LLVMValueMetadataEntriesGetKind", entries, i) == kind) {
        node = llvm.call("LLVMValueMetadataEntriesGetMetadata", entries, i);
      }
    }
    llvm.call("LLVMDisposeValueMetadataEntries", entries);
    return node == 0 ? new long[0] : nodeOperands(llvm.call("LLVMMetadataAsValue", context, node));
  }

  public List<Long> functions() {
    return list(module, "LLVMGetFirstFunction", "LLVMGetNextFunction");
  }

  public List<Long> parameters(long function) {
    return list(function, "LLVMGetFirstParam", "LLVMGetNextParam");
  }

  /** The functions that have a body, in the order in which they are printed. */
  List<Long> definitions() {
    return functions().stream()
        .filter(function -> llvm.callInt("LLVMIsDeclaration", function) == 0)
        .toList();
  }

  /**
   * Turns all other functions into declarations. The result is for printing, and may not verify.
   */
  void keepBodiesOf(Set<String> symbols) {
    for (long function : definitions()) {
      String symbol = symbol(function);
      if (!symbols.contains(symbol)) {
        long type = llvm.call("LLVMGlobalGetValueType", function);
        long declaration =
            llvm.call("LLVMAddFunction", module, arena.allocateFrom("").address(), type);
        llvm.call("LLVMReplaceAllUsesWith", function, declaration);
        llvm.call("LLVMDeleteFunction", function);
        MemorySegment name = arena.allocateFrom(symbol);
        llvm.call("LLVMSetValueName2", declaration, name.address(), name.byteSize() - 1);
      }
    }
  }

  public List<Long> blocks(long function) {
    return list(function, "LLVMGetFirstBasicBlock", "LLVMGetNextBasicBlock");
  }

  public List<Long> instructions(long block) {
    return list(block, "LLVMGetFirstInstruction", "LLVMGetNextInstruction");
  }

  /** The distinct successors of each of a function's blocks. */
  List<List<Integer>> successors(List<Long> blocks) {
    var indexOf = new HashMap<Long, Integer>();
    blocks.forEach(block -> indexOf.put(block, indexOf.size()));
    var edges = new ArrayList<List<Integer>>();
    for (long block : blocks) {
      long terminator = llvm.call("LLVMGetBasicBlockTerminator", block);
      edges.add(
          IntStream.range(0, llvm.callInt("LLVMGetNumSuccessors", terminator))
              .mapToObj(i ->
                  Objects.requireNonNull(indexOf.get(llvm.call("LLVMGetSuccessor", terminator, i))))
              .distinct()
              .toList());
    }
    return edges;
  }

  /** A function's or variable's name. A leading \1 only tells LLVM not to mangle it. */
  public String symbol(long global) {
    String name = sizedString("LLVMGetValueName2", global);
    return name.startsWith("\1") ? name.substring(1) : name;
  }

  public int metadataKind(String name) {
    return llvm.callInt(
        "LLVMGetMDKindIDInContext", context, arena.allocateFrom(name).address(), name.length());
  }

  /** The operands of a metadata node, both as values. Absent ones are 0. */
  public long[] nodeOperands(long node) {
    MemorySegment operands =
        arena.allocate(ValueLayout.JAVA_LONG, llvm.callInt("LLVMGetMDNodeNumOperands", node));
    llvm.call("LLVMGetMDNodeOperands", node, operands.address());
    return operands.toArray(ValueLayout.JAVA_LONG);
  }

  /** Calls a getter that returns the characters and stores their number. */
  public String sizedString(String getter, long object) {
    first.set(ValueLayout.JAVA_LONG, 0, 0);
    long characters = llvm.call(getter, object, first.address());
    return NativeLibrary.string(characters, first.get(ValueLayout.JAVA_LONG, 0));
  }

  /** Reads and frees a string that LLVM allocated. */
  public String take(long message) {
    String text = NativeLibrary.string(message);
    llvm.call("LLVMDisposeMessage", message);
    return text;
  }

  public List<Long> list(long owner, String getFirst, String getNext) {
    var items = new ArrayList<Long>();
    for (long item = llvm.call(getFirst, owner); item != 0; item = llvm.call(getNext, item)) {
      items.add(item);
    }
    return items;
  }

  @Override
  public void close() {
    llvm.call("LLVMContextDispose", context); // It owns the module.
    arena.close();
  }
}
