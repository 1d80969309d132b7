package dev.residua.numerics;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** All that a formula can do, over arrays. The target may be one of the operands; a unary operation ignores the right. */
enum Operation {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    POWER,
    NEGATE,
    ADD_SQUARE,
    MIN,
    MAX,
    ABS,
    SQRT,
    EXP,
    LOG,
    SIN,
    COS,
    TAN,
    ASIN,
    ACOS,
    ATAN,
    SINH,
    COSH,
    TANH,
    ASINH,
    ACOSH,
    ATANH;

    /** Above this, x^2 + 1 rounds to x^2. */
    private static final double LARGE = 0x1p28;

    /** The operations that a formula calls by name. */
    static Map<String, Operation> functions() {
        Map<String, Operation> functions = new LinkedHashMap<>();
        EnumSet.range(MIN, ATANH)
                .forEach(function -> functions.put(function.name().toLowerCase(Locale.ROOT), function));
        return functions;
    }

    /** Each cheap operation has a loop of its own, which the compiler vectorises. */
    void apply(double[] a, double[] b, double[] target, int count) {
        switch (this) {
            case ADD -> {
                for (int i = 0; i < count; i++) {
                    target[i] = a[i] + b[i];
                }
            }
            case SUBTRACT -> {
                for (int i = 0; i < count; i++) {
                    target[i] = a[i] - b[i];
                }
            }
            case MULTIPLY -> {
                for (int i = 0; i < count; i++) {
                    target[i] = a[i] * b[i];
                }
            }
            case DIVIDE -> {
                for (int i = 0; i < count; i++) {
                    target[i] = a[i] / b[i];
                }
            }
            case ADD_SQUARE -> {
                for (int i = 0; i < count; i++) {
                    target[i] = a[i] + b[i] * b[i];
                }
            }
            case NEGATE -> {
                for (int i = 0; i < count; i++) {
                    target[i] = -a[i];
                }
            }
            default -> applyFunction(a, b, target, count);
        }
    }

    private void applyFunction(double[] a, double[] b, double[] target, int count) {
        for (int i = 0; i < count; i++) {
            double x = a[i];
            target[i] = switch (this) {
                case POWER -> Math.pow(x, b[i]);
                case MIN -> Math.min(x, b[i]);
                case MAX -> Math.max(x, b[i]);
                case ABS -> Math.abs(x);
                case SQRT -> Math.sqrt(x);
                case EXP -> Math.exp(x);
                case LOG -> Math.log(x);
                case SIN -> Math.sin(x);
                case COS -> Math.cos(x);
                case TAN -> Math.tan(x);
                case ASIN -> Math.asin(x);
                case ACOS -> Math.acos(x);
                case ATAN -> Math.atan(x);
                case SINH -> Math.sinh(x);
                case COSH -> Math.cosh(x);
                case TANH -> Math.tanh(x);
                case ASINH -> Math.copySign(inverseSinh(Math.abs(x)), x);
                case ACOSH -> x < 1 ? Double.NaN : inverseSinh(Math.sqrt(x - 1) * Math.sqrt(x + 1));
                case ATANH -> (Math.log1p(x) - Math.log1p(-x)) / 2;
                default -> throw new IllegalStateException(this + " has a loop of its own");
            };
        }
    }

    private static double inverseSinh(double x) {
        return x > LARGE ? Math.log(x) + Math.log(2) : Math.log1p(x + x * x / (1 + Math.sqrt(1 + x * x)));
    }
}
