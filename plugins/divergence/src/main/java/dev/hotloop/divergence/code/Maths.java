package dev.hotloop.divergence.code;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Type;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The pure functions on reals. Those that IEEE 754 does not fix may differ from a GPU's last bits.
 */
public final class Maths {
  /** Functions of a whole vector. */
  public static final Set<String> GEOMETRIC =
      Set.of("dot", "cross", "length", "distance", "normalize", "any", "all");

  private static final Set<String> IN_LIBM =
      Set.of(
          "erf", "erfc", "lgamma", "tgamma", "asinh", "acosh", "atanh", "j0", "j1", "y0", "y1",
          "logb", "exp2", "log2");

  private interface Real {
    double apply(double x, double y, double z);
  }

  private Maths() {}

  static boolean knows(String name) {
    return GEOMETRIC.contains(name)
        || IN_LIBM.contains(name)
        || real(name) != null
        || test(name) != null
        || name.matches("fma|mad|fabs|copysign|ldexp|scalbn|pown|powi|ilogb|select|bitselect")
        || name.matches("signbit|rootn|nextafter")
        || IntegerMaths.of(name, Integer.SIZE, Integer.SIZE, false) != null;
  }

  /** What a call of a pure builtin does to each element; empty if it is not known here. */
  public static Optional<Lane> of(Builtin builtin, Instruction call) {
    if (call.arguments().isEmpty()
        || !call.type().element().isScalar()
        || !call.operand(0).type().element().isScalar()) {
      return Optional.empty();
    }
    String name = builtin.name();
    Type from = call.operand(0).type().element();
    Type to = call.type().element();
    boolean vector = call.type().kind() == Type.Kind.VECTOR;
    if (name.startsWith("convert_") || name.matches("fpto[su]i\\.sat")) {
      return Conversions.of(name, from, builtin.unsigned(), to);
    }
    if (name.equals("select")) {
      // Of a vector's condition, only the top bit counts.
      long deciding = vector ? 1L << (to.bits() - 1) : -1;
      return Optional.of((a, b, c) -> (c & deciding) != 0 ? b : a);
    }
    if (name.equals("bitselect")) {
      return Optional.of((a, b, c) -> (a & ~c) | (b & c));
    }
    if (name.matches("expect.*|ssa\\.copy|canonicalize|launder.*|strip\\.invariant.*")) {
      return Optional.of((a, _, _) -> a);
    }
    return Optional.ofNullable(
        from.kind() == Type.Kind.REAL
            ? onReals(name, from.bits(), to, vector ? Bits.mask(to.bits()) : 1)
            : IntegerMaths.of(name, from.bits(), to.bits(), builtin.unsigned()));
  }

  private static @Nullable Lane onReals(String name, int bits, Type to, long truth) {
    long sign = 1L << (bits - 1);
    return switch (name) {
      case "fabs" -> (a, _, _) -> a & ~sign;
      case "copysign" -> (a, b, _) -> (a & ~sign) | (b & sign);
      case "signbit", "signbitd" -> (a, _, _) -> (a & sign) != 0 ? truth : 0;
      case "fma", "fmuladd", "mad" -> fused(bits);
      case "ldexp", "scalbn" ->
          (a, b, _) -> Bits.ofReal(Math.scalb(Bits.real(a, bits), (int) b), bits);
      case "pown", "powi" -> (a, b, _) -> Bits.ofReal(Math.pow(Bits.real(a, bits), (int) b), bits);
      case "rootn" -> (a, b, _) -> Bits.ofReal(root(Bits.real(a, bits), (int) b), bits);
      case "nextafter" -> (a, b, _) -> nextAfter(a, b, bits);
      case "ilogb", "cuda_ilogb" -> {
        int ofNan = name.equals("ilogb") ? Integer.MAX_VALUE : Integer.MIN_VALUE;
        yield (a, _, _) ->
            (Double.isNaN(Bits.real(a, bits)) ? ofNan : exponent(Bits.real(a, bits)))
                & Bits.mask(to.bits());
      }
      case "is.fpclass" -> (a, b, _) -> (b >> floatClass(a, bits)) & 1;
      default -> {
        BiPredicate<Double, Double> test = test(name);
        if (test != null) {
          yield (a, b, _) -> test.test(Bits.real(a, bits), Bits.real(b, bits)) ? truth : 0;
        }
        Real real = IN_LIBM.contains(name) ? fromLibm(name) : real(name);
        if (real == null) {
          yield null;
        }
        yield to.kind() == Type.Kind.REAL
            ? (a, b, c) ->
                Bits.ofReal(
                    real.apply(Bits.real(a, bits), Bits.real(b, bits), Bits.real(c, bits)), bits)
            : (a, _, _) ->
                Arithmetic.toInteger(real.apply(Bits.real(a, bits), 0, 0), to.bits(), false);
      }
    };
  }

  /** Single precision goes its own way, since rounding this sum twice can change it. */
  public static Lane fused(int bits) {
    return bits == Float.SIZE
        ? (a, b, c) ->
            Bits.ofReal(
                Math.fma(
                    Float.intBitsToFloat((int) a),
                    Float.intBitsToFloat((int) b),
                    Float.intBitsToFloat((int) c)),
                bits)
        : (a, b, c) ->
            Bits.ofReal(Math.fma(Bits.real(a, bits), Bits.real(b, bits), Bits.real(c, bits)), bits);
  }

  /** Its bit in the mask of {@code llvm.is.fpclass}. */
  private static int floatClass(long value, int bits) {
    double size = Math.abs(Bits.real(value, bits));
    if (Double.isNaN(size)) {
      return 1;
    }
    double normal =
        bits == Double.SIZE ? Double.MIN_NORMAL : bits == Float.SIZE ? Float.MIN_NORMAL : 0x1p-14;
    int rank = size == 0 ? 0 : size < normal ? 1 : Double.isFinite(size) ? 2 : 3;
    return (value >>> (bits - 1)) != 0 ? 5 - rank : 6 + rank;
  }

  private static @Nullable BiPredicate<Double, Double> test(String name) {
    return switch (name) {
      case "isnan", "isnand" -> (x, _) -> x.isNaN();
      case "isinf", "isinfd" -> (x, _) -> x.isInfinite();
      case "isfinite", "isfinited", "finite" -> (x, _) -> Double.isFinite(x);
      case "isequal" -> (x, y) -> x <= y && x >= y;
      case "isnotequal" -> (x, y) -> !(x <= y && x >= y);
      case "isless" -> (x, y) -> x < y;
      case "islessequal" -> (x, y) -> x <= y;
      case "isgreater" -> (x, y) -> x > y;
      case "isgreaterequal" -> (x, y) -> x >= y;
      default -> null;
    };
  }

  private static @Nullable Real real(String name) {
    return switch (name) {
      case "sqrt" -> (x, _, _) -> Math.sqrt(x);
      case "rsqrt" -> (x, _, _) -> 1 / Math.sqrt(x);
      case "cbrt" -> (x, _, _) -> Math.cbrt(x);
      case "rcbrt" -> (x, _, _) -> 1 / Math.cbrt(x);
      case "rcp", "recip" -> (x, _, _) -> 1 / x;
      case "div", "divide", "fdivide" -> (x, y, _) -> x / y;
      case "mul" -> (x, y, _) -> x * y;
      case "add" -> (x, y, _) -> x + y;
      case "floor" -> (x, _, _) -> Math.floor(x);
      case "ceil" -> (x, _, _) -> Math.ceil(x);
      case "trunc" -> (x, _, _) -> truncate(x);
      case "rint", "nearbyint", "roundeven", "lrint", "llrint" -> (x, _, _) -> Math.rint(x);
      case "round", "lround", "llround" ->
          (x, _, _) -> Math.abs(x % 1) == 0.5 ? x + Math.copySign(0.5, x) : Math.rint(x);
      case "minnum", "fmin", "min" -> (x, y, _) -> least(x, y);
      case "maxnum", "fmax", "max" -> (x, y, _) -> -least(-x, -y);
      case "minimum" -> (x, y, _) -> Math.min(x, y);
      case "maximum" -> (x, y, _) -> Math.max(x, y);
      case "clamp" -> (x, y, z) -> least(-least(-x, -y), z);
      case "saturate" -> (x, _, _) -> least(-least(-x, -0.0), 1);
      case "fdim" -> (x, y, _) -> x <= y ? 0 : x - y;
      case "fmod" -> (x, y, _) -> x % y;
      case "remainder" -> (x, y, _) -> Math.IEEEremainder(x, y);
      case "mix" -> (x, y, z) -> x + (y - x) * z;
      case "step" -> (x, y, _) -> y < x ? 0 : 1;
      case "smoothstep" -> (x, y, z) -> smooth(Math.clamp((z - x) / (y - x), 0.0, 1.0));
      case "sign" -> (x, _, _) -> Double.isNaN(x) ? 0 : Math.signum(x);
      case "degrees" -> (x, _, _) -> Math.toDegrees(x);
      case "radians" -> (x, _, _) -> Math.toRadians(x);
      case "exp" -> (x, _, _) -> Math.exp(x);
      case "ex2" -> (x, _, _) -> Math.pow(2, x);
      case "exp10" -> (x, _, _) -> Math.pow(10, x);
      case "expm1" -> (x, _, _) -> Math.expm1(x);
      case "log" -> (x, _, _) -> Math.log(x);
      case "lg2" -> (x, _, _) -> Math.log(x) / Math.log(2);
      case "log10" -> (x, _, _) -> Math.log10(x);
      case "log1p" -> (x, _, _) -> Math.log1p(x);
      case "pow" -> (x, y, _) -> x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : Math.pow(x, y);
      // Defined as exp(y * log(x)), and so NaN wherever that is.
      case "powr" ->
          (x, y, _) -> Double.isNaN(y * Math.log(x)) ? Double.NaN : Math.pow(Math.abs(x), y);
      case "maxmag" ->
          (x, y, _) ->
              Math.abs(x) > Math.abs(y) ? x : Math.abs(y) > Math.abs(x) ? y : -least(-x, -y);
      case "minmag" ->
          (x, y, _) -> Math.abs(x) < Math.abs(y) ? x : Math.abs(y) < Math.abs(x) ? y : least(x, y);
      case "hypot" -> (x, y, _) -> Math.hypot(x, y);
      case "rhypot" -> (x, y, _) -> 1 / Math.hypot(x, y);
      case "norm3d" -> (x, y, z) -> Math.hypot(Math.hypot(x, y), z);
      case "rnorm3d" -> (x, y, z) -> 1 / Math.hypot(Math.hypot(x, y), z);
      case "sin" -> (x, _, _) -> Math.sin(x);
      case "cos" -> (x, _, _) -> Math.cos(x);
      case "tan" -> (x, _, _) -> Math.tan(x);
      case "sinpi" -> (x, _, _) -> sinPi(x);
      case "cospi" -> (x, _, _) -> cosPi(x);
      case "tanpi" -> (x, _, _) -> sinPi(x) / cosPi(x);
      case "asinpi" -> (x, _, _) -> Math.asin(x) / Math.PI;
      case "acospi" -> (x, _, _) -> Math.acos(x) / Math.PI;
      case "atanpi" -> (x, _, _) -> Math.atan(x) / Math.PI;
      case "atan2pi" -> (x, y, _) -> Math.atan2(x, y) / Math.PI;
      case "asin" -> (x, _, _) -> Math.asin(x);
      case "acos" -> (x, _, _) -> Math.acos(x);
      case "atan" -> (x, _, _) -> Math.atan(x);
      case "atan2" -> (x, y, _) -> Math.atan2(x, y);
      case "sinh" -> (x, _, _) -> Math.sinh(x);
      case "cosh" -> (x, _, _) -> Math.cosh(x);
      case "tanh" -> (x, _, _) -> Math.tanh(x);
      case "normcdf" -> {
        Real erfc = fromLibm("erfc");
        yield (x, _, _) -> erfc.apply(-x / Math.sqrt(2), 0, 0) / 2;
      }
      default -> null;
    };
  }

  private static double sinPi(double x) {
    return x % 1 == 0 ? Math.copySign(0, x) : Math.sin(Math.PI * (x % 2));
  }

  private static double cosPi(double x) {
    return Math.abs(x % 1) == 0.5 ? 0 : Math.cos(Math.PI * (x % 2));
  }

  private static double root(double x, int n) {
    boolean odd = n % 2 != 0;
    if (n == 0 || (x < 0 && !odd)) {
      return Double.NaN;
    }
    return Math.copySign(Math.pow(Math.abs(x), 1.0 / n), odd ? x : 1);
  }

  /** Neighbouring reals of one sign have neighbouring bits. */
  private static long nextAfter(long from, long toward, int bits) {
    double x = Bits.real(from, bits);
    double y = Bits.real(toward, bits);
    if (!(x < y || x > y)) {
      return Double.isNaN(x) ? from : toward;
    }
    if (x == 0) {
      return (toward & (1L << (bits - 1))) + 1;
    }
    return (x < y) == (x > 0) ? from + 1 : from - 1;
  }

  /** As {@code ilogb} has it: the least integer for zero, and the greatest for infinity. */
  public static int exponent(double x) {
    if (x == 0 || !Double.isFinite(x)) {
      return x == 0 ? Integer.MIN_VALUE : Integer.MAX_VALUE;
    }
    return Math.abs(x) < Double.MIN_NORMAL
        ? Math.getExponent(Math.scalb(x, Double.SIZE)) - Double.SIZE
        : Math.getExponent(x);
  }

  public static double truncate(double x) {
    return x < 0 ? Math.ceil(x) : Math.floor(x);
  }

  private static double smooth(double t) {
    return t * t * (3 - 2 * t);
  }

  /** A NaN loses to a number. */
  public static double least(double x, double y) {
    return Double.isNaN(x) ? y : Double.isNaN(y) ? x : Math.min(x, y);
  }

  /** These cannot abort or hang, so they need no worker. */
  private static Real fromLibm(String name) {
    Linker linker = Linker.nativeLinker();
    MethodHandle function =
        linker.downcallHandle(
            linker.defaultLookup().findOrThrow(name),
            FunctionDescriptor.of(ValueLayout.JAVA_DOUBLE, ValueLayout.JAVA_DOUBLE));
    return (x, _, _) -> {
      try {
        return (double) function.invokeExact(x);
      } catch (Throwable e) {
        throw new IllegalStateException("could not call " + name, e);
      }
    };
  }
}
