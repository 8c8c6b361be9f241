package dev.hotloop.divergence.code;

import dev.hotloop.core.code.ssa.SsaFunction;
import dev.hotloop.core.code.ssa.Type;
import dev.hotloop.divergence.code.Builtin.Kind;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises the intrinsics and library functions of NVPTX, AMDGPU, CUDA and OpenCL by name. */
final class Builtins {
  private static final Pattern MANGLED = Pattern.compile("_Z(\\d{1,3})(.*)");
  private static final Pattern FIRST_TYPE =
      Pattern.compile("(?:P|U\\d+AS\\d+|[VK]|U7_Atomic|Dv\\d+_)*([a-z])");
  private static final Pattern REGISTER =
      Pattern.compile("\\s*mov\\.[ub]32\\s+\\$0\\s*,\\s*%+(\\w+)\\s*;\\s*");
  private static final Pattern INDEX =
      Pattern.compile("(tid|ctaid|ntid|nctaid|workitem\\.id|workgroup\\.id)\\.([xyz])");
  private static final Pattern OVERLOAD = Pattern.compile("(\\.(v\\d+)?([ifp]\\d+))+$");

  private Builtins() {}

  static Builtin ofAssembly(String text) {
    Matcher register = REGISTER.matcher(text);
    if (register.matches()) {
      return nvidia("read.ptx.sreg." + register.group(1).replace('_', '.'));
    }
    return Builtin.of(Kind.UNKNOWN, "inline assembly");
  }

  static Builtin ofFunction(SsaFunction function) {
    String symbol = function.symbol();
    if (symbol.startsWith("llvm.")) {
      String name = OVERLOAD.matcher(symbol.substring("llvm.".length())).replaceFirst("");
      if (name.startsWith("nvvm.")) {
        return nvidia(name.substring("nvvm.".length()));
      }
      return name.startsWith("amdgcn.")
          ? amd(name.substring("amdgcn.".length()))
          : generic(name, function);
    }
    if (symbol.startsWith("__nv_ilogb")) {
      // It differs from OpenCL's for a NaN.
      return Builtin.of(Kind.PURE, "cuda_ilogb");
    }
    if (symbol.startsWith("__nv_") || symbol.startsWith("__ocml_")) {
      return library(
          symbol.replaceFirst("^__(nv|ocml)_(fast_|native_)?", "").replaceFirst("_f\\d\\d$", ""),
          function);
    }
    Matcher mangled = MANGLED.matcher(symbol);
    if (mangled.matches() && Integer.parseInt(mangled.group(1)) < mangled.group(2).length()) {
      int length = Integer.parseInt(mangled.group(1));
      Matcher type = FIRST_TYPE.matcher(mangled.group(2).substring(length));
      return openCl(
          mangled.group(2).substring(0, length),
          type.lookingAt() && "htjmy".contains(type.group(1)),
          function);
    }
    return switch (symbol) {
      case "__hotloop_grid_sync" -> Builtin.of(Kind.UNKNOWN, "a barrier for the whole grid");
      case "vprintf", "printf" -> Builtin.of(Kind.PRINT, symbol);
      case "__assertfail", "__assert_fail" -> Builtin.of(Kind.TRAP, "failed an assertion");
      default -> {
        if (symbol.startsWith("__hotloop_texture")) {
          yield Builtin.of(Kind.PURE, "a texture fetch");
        }
        yield symbol.startsWith("__ockl_get_")
            ? openCl(symbol.substring("__ockl_".length()), true, function)
            : Builtin.of(Kind.UNKNOWN, symbol);
      }
    };
  }

  private static Builtin library(String name, SsaFunction function) {
    String stem =
        !Maths.knows(name) && name.endsWith("f") ? name.substring(0, name.length() - 1) : name;
    boolean pointers =
        function.parameters().stream().anyMatch(each -> each.type().kind() == Type.Kind.POINTER);
    return pointers ? Builtin.of(Kind.UNKNOWN, function.symbol()) : Builtin.of(Kind.PURE, stem);
  }

  private static Builtin generic(String name, SsaFunction function) {
    return switch (name.replaceFirst("\\..*", "")) {
      case "memcpy", "memmove" -> Builtin.of(Kind.COPY, name);
      case "memset" -> Builtin.of(Kind.FILL, name);
      case "lifetime", "assume", "dbg", "invariant", "donothing", "sideeffect", "prefetch" ->
          Builtin.of(Kind.HINT, name);
      case "trap", "debugtrap" -> Builtin.of(Kind.TRAP, "trapped");
      case "umin", "umax" -> new Builtin(Kind.PURE, name.substring(1), 0, true, false);
      case "smin", "smax" -> Builtin.of(Kind.PURE, name.substring(1));
      default -> {
        if (name.startsWith("experimental.noalias")) {
          yield Builtin.of(Kind.HINT, name);
        }
        boolean pure =
            function.effects() == SsaFunction.Effects.NONE
                && !name.matches("(r600|spv|frameaddress|returnaddress).*");
        yield pure ? Builtin.of(Kind.PURE, name) : Builtin.of(Kind.UNKNOWN, function.symbol());
      }
    };
  }

  private static Builtin nvidia(String full) {
    String name = full.replaceFirst("^read\\.ptx\\.sreg\\.", "");
    Kind kind = Kind.UNKNOWN;
    if (name.matches("laneid|lanemask\\..*")) {
      kind = Kind.LANE;
    } else if (name.equals("warpsize") || name.equals("warpid")) {
      kind = name.equals("warpid") ? Kind.WARP_INDEX : Kind.WARP_SIZE;
    } else if (name.matches(
        "barrier0(\\.\\w+)?|bar\\.sync|barrier\\.(n|sync)|barrier\\.cta\\.(sync|red\\.\\w+)(\\.aligned)?\\.all")) {
      return Builtin.of(Kind.BARRIER, name.replaceFirst(".*\\.(popc|and|or)\\b.*", "$1"));
    } else if (name.matches("shfl\\.sync\\.(idx|up|down|bfly)|match\\.any\\.sync")) {
      kind = Kind.SHUFFLE;
    } else if (name.matches(
        "vote\\.(all|any|uni|ballot)\\.sync|activemask|redux\\.sync\\.(add|u?min|u?max|and|or|xor)")) {
      kind = Kind.VOTE;
    } else if (name.matches("bar\\.warp\\.sync|membar\\..*|fence\\..*|nanosleep")) {
      kind = Kind.SYNC;
    } else if (name.matches("atomic\\.load\\.(inc|dec)\\.32")) {
      return Builtin.of(Kind.ATOMIC, name.contains("inc") ? "wrapping_inc" : "wrapping_dec");
    } else if (name.matches("atomic\\.\\w+\\.gen\\.[if]\\.(cta|sys)")) {
      String operation = name.split("\\.", -1)[1];
      if (operation.matches("add|and|or|xor|exch|cas|inc|dec")) {
        return Builtin.of(
            Kind.ATOMIC, operation.matches("inc|dec") ? "wrapping_" + operation : operation);
      }
    } else if (name.matches("ld[gu]\\.global\\..*")) {
      return Builtin.of(Kind.READ, "ldg");
    } else if (name.matches(
        "(sqrt|rsqrt|rcp|ex2|lg2|sin|cos|div|fma|mul|add)\\.(approx|rn)(\\.ftz)?\\.[fd]|(fabs|fmin|fmax|floor|ceil|trunc|saturate|sqrt)\\.[fd]|prmt")) {
      return Builtin.of(Kind.PURE, name.replaceFirst("\\..*", ""));
    } else if (name.matches("(mulhi|mul24)\\.u?(i|ll)")) {
      return new Builtin(
          Kind.PURE, name.startsWith("mulhi") ? "mul_hi" : "mul24", 0, name.contains(".u"), false);
    }
    return kind == Kind.UNKNOWN
        ? index(name, name.equals(full) ? "llvm.nvvm." + full : name)
        : new Builtin(kind, name, 0, false, true);
  }

  private static Builtin amd(String name) {
    return switch (name) {
      case "mbcnt.lo", "mbcnt.hi" -> Builtin.of(Kind.LANE, name);
      case "wavefrontsize" -> Builtin.of(Kind.WARP_SIZE, name);
      case "dispatch.ptr", "implicitarg.ptr" -> Builtin.of(Kind.PACKET, name);
      case "s.barrier" -> Builtin.of(Kind.BARRIER, name);
      case "wave.barrier", "s.waitcnt", "s.sleep" -> Builtin.of(Kind.SYNC, name);
      case "readfirstlane", "readlane", "ds.bpermute" -> Builtin.of(Kind.SHUFFLE, name);
      case "ballot" -> Builtin.of(Kind.VOTE, name);
      case "rcp", "sqrt", "exp2" -> Builtin.of(Kind.PURE, name);
      case "rsq" -> Builtin.of(Kind.PURE, "rsqrt");
      default -> index(name, "llvm.amdgcn." + name);
    };
  }

  private static Builtin index(String name, String symbol) {
    Matcher index = INDEX.matcher(name);
    if (!index.matches()) {
      return Builtin.of(Kind.UNKNOWN, symbol);
    }
    Kind kind =
        switch (index.group(1)) {
          case "tid", "workitem.id" -> Kind.THREAD_INDEX;
          case "ntid" -> Kind.BLOCK_SIZE;
          case "nctaid" -> Kind.GRID_SIZE;
          default -> Kind.BLOCK_INDEX;
        };
    return new Builtin(kind, name, index.group(2).charAt(0) - 'x', false, false);
  }

  private static Builtin openCl(String full, boolean unsigned, SsaFunction function) {
    String name = full.replaceFirst("^(native|half|fast)_", "");
    Kind kind =
        switch (name) {
          case "get_local_id" -> Kind.THREAD_INDEX;
          case "get_group_id" -> Kind.BLOCK_INDEX;
          case "get_local_size", "get_enqueued_local_size" -> Kind.BLOCK_SIZE;
          case "get_num_groups" -> Kind.GRID_SIZE;
          case "get_global_id" -> Kind.GLOBAL_INDEX;
          case "get_global_size" -> Kind.GLOBAL_SIZE;
          case "get_global_offset" -> Kind.GLOBAL_OFFSET;
          case "get_work_dim" -> Kind.DIMENSIONS;
          case "barrier", "work_group_barrier" -> Kind.BARRIER;
          case "mem_fence", "read_mem_fence", "write_mem_fence" -> Kind.SYNC;
          case "prefetch" -> Kind.HINT;
          case "sincos", "frexp", "modf", "fract" -> Kind.TWO_RESULTS;
          default -> {
            if (name.matches("atom(ic)?_(add|sub|xchg|inc|dec|cmpxchg|min|max|and|or|xor)")
                || name.matches(
                    "atomic_(fetch_(add|sub|min|max|and|or|xor)|exchange|load|store)(_explicit)?")) {
              yield Kind.ATOMIC;
            }
            if (name.matches("v(load|store)(\\d+|a?_half\\d*(_rt[ezpn])?)")) {
              yield name.startsWith("vload") ? Kind.READ : Kind.WRITE;
            }
            // A function of the user's from another file may have one of these names.
            boolean known =
                Maths.knows(name)
                    || name.matches("convert_\\w+|read_image\\w+|get_image_\\w+|shuffle2?");
            yield known && function.effects() != SsaFunction.Effects.ANY ? Kind.PURE : Kind.UNKNOWN;
          }
        };
    return new Builtin(
        kind,
        kind == Kind.UNKNOWN ? full : name.replaceAll("^atom(ic)?_(fetch_)?|_explicit$", ""),
        Builtin.BY_OPERAND,
        unsigned,
        false);
  }
}
