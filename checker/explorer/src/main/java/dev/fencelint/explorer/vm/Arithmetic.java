package dev.fencelint.explorer.vm;

import static org.objectweb.asm.Opcodes.*;

/** The instructions that only work on the operand stack. Each returns the new stack pointer. */
final class Arithmetic {
  private Arithmetic() {}

  static int apply(int opcode, long[] s, int sp) {
    switch (opcode) {
      case IADD, ISUB, IMUL, IDIV, IREM, ISHL, ISHR, IUSHR, IAND, IOR, IXOR -> {
        s[sp - 2] = ofInts(opcode, (int) s[sp - 2], (int) s[sp - 1]);
        return sp - 1;
      }
      case LADD, LSUB, LMUL, LDIV, LREM, LAND, LOR, LXOR, DADD, DSUB, DMUL, DDIV, DREM -> {
        s[sp - 4] = ofTwo(opcode, s[sp - 4], s[sp - 2]);
        return sp - 2;
      }
      case LSHL, LSHR, LUSHR -> {
        s[sp - 3] = ofTwo(opcode, s[sp - 3], s[sp - 1]);
        return sp - 1;
      }
      case FADD, FSUB, FMUL, FDIV, FREM, FCMPL, FCMPG -> {
        s[sp - 2] = ofTwo(opcode, s[sp - 2], s[sp - 1]);
        return sp - 1;
      }
      case LCMP, DCMPL, DCMPG -> {
        s[sp - 4] = ofTwo(opcode, s[sp - 4], s[sp - 2]);
        return sp - 3;
      }
      case INEG, FNEG, I2F, F2I, I2B, I2C, I2S -> {
        s[sp - 1] = ofOne(opcode, s[sp - 1]);
        return sp;
      }
      case I2L, I2D, F2L, F2D -> {
        s[sp - 1] = ofOne(opcode, s[sp - 1]);
        return sp + 1;
      }
      default -> {
        s[sp - 2] = ofOne(opcode, s[sp - 2]);
        return opcode == L2I || opcode == L2F || opcode == D2I || opcode == D2F ? sp - 1 : sp;
      }
    }
  }

  static int shuffle(int opcode, long[] s, int sp) {
    if (opcode == SWAP) {
      long top = s[sp - 1];
      s[sp - 1] = s[sp - 2];
      s[sp - 2] = top;
      return sp;
    }
    int copied = opcode >= DUP2 ? 2 : 1;
    int bottom = sp - copied - (opcode - DUP) % 3;
    System.arraycopy(s, bottom, s, bottom + copied, sp - bottom);
    System.arraycopy(s, sp, s, bottom, copied);
    return sp + copied;
  }

  private static int ofInts(int opcode, int a, int b) {
    return switch (opcode) {
      case IADD -> a + b;
      case ISUB -> a - b;
      case IMUL -> a * b;
      case IDIV -> a / (int) divisor(b);
      case IREM -> a % (int) divisor(b);
      case ISHL -> a << b;
      case ISHR -> a >> b;
      case IUSHR -> a >>> b;
      case IAND -> a & b;
      case IOR -> a | b;
      default -> a ^ b;
    };
  }

  private static long ofTwo(int opcode, long a, long b) {
    return switch (opcode) {
      case LADD -> a + b;
      case LSUB -> a - b;
      case LMUL -> a * b;
      case LDIV -> a / divisor(b);
      case LREM -> a % divisor(b);
      case LAND -> a & b;
      case LOR -> a | b;
      case LXOR -> a ^ b;
      case LSHL -> a << b;
      case LSHR -> a >> b;
      case LUSHR -> a >>> b;
      case LCMP -> Long.compare(a, b);
      case FADD -> floatBits(asFloat(a) + asFloat(b));
      case FSUB -> floatBits(asFloat(a) - asFloat(b));
      case FMUL -> floatBits(asFloat(a) * asFloat(b));
      case FDIV -> floatBits(asFloat(a) / asFloat(b));
      case FREM -> floatBits(asFloat(a) % asFloat(b));
      case DADD -> doubleBits(asDouble(a) + asDouble(b));
      case DSUB -> doubleBits(asDouble(a) - asDouble(b));
      case DMUL -> doubleBits(asDouble(a) * asDouble(b));
      case DDIV -> doubleBits(asDouble(a) / asDouble(b));
      case DREM -> doubleBits(asDouble(a) % asDouble(b));
      case FCMPL, FCMPG -> compare(asFloat(a), asFloat(b), opcode == FCMPG);
      default -> compare(asDouble(a), asDouble(b), opcode == DCMPG);
    };
  }

  private static long ofOne(int opcode, long a) {
    return switch (opcode) {
      case INEG -> -(int) a;
      case LNEG -> -a;
      case FNEG -> floatBits(-asFloat(a));
      case DNEG -> doubleBits(-asDouble(a));
      case I2L, L2I -> (int) a;
      case I2F, L2F -> floatBits((float) a);
      case I2D, L2D -> doubleBits((double) a);
      case F2I -> (int) asFloat(a);
      case F2L -> (long) asFloat(a);
      case F2D -> doubleBits(asFloat(a));
      case D2I -> (int) asDouble(a);
      case D2L -> (long) asDouble(a);
      case D2F -> floatBits((float) asDouble(a));
      case I2B -> (byte) a;
      case I2C -> (char) a;
      default -> (short) a;
    };
  }

  private static int compare(double a, double b, boolean nanIsGreater) {
    if (a == b) {
      return 0;
    }
    return a > b || (nanIsGreater && !(a < b)) ? 1 : -1;
  }

  private static long divisor(long value) {
    if (value == 0) {
      throw new Thrown(ArithmeticException.class, "/ by zero");
    }
    return value;
  }

  private static float asFloat(long bits) {
    return Float.intBitsToFloat((int) bits);
  }

  private static double asDouble(long bits) {
    return Double.longBitsToDouble(bits);
  }

  private static long floatBits(float value) {
    return Float.floatToRawIntBits(value);
  }

  private static long doubleBits(double value) {
    return Double.doubleToRawLongBits(value);
  }
}
