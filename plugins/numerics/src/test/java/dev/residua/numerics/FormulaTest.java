package dev.residua.numerics;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.kernels.RandomFills;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormulaTest {
    private static final Variables PLANE = Variables.ofPoint(2);

    private static double value(String text, Variables variables, double... point) {
        double[][] inputs = Arrays.stream(point).mapToObj(x -> new double[] {x}).toArray(double[][]::new);
        double[] value = new double[1];
        Formula.parse(text, variables).evaluator(1).evaluate(inputs, 1, value);
        return value[0];
    }

    private static String refusal(String text) {
        return assertThrows(InputException.class, () -> Formula.parse(text, PLANE), text)
                .getMessage();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -x1^2 | -9
            2^3^2 | 512
            x2^x1^2 | 512
            -2^2 | -4
            (-x1)^2 | 9
            2^-x2 | 0.25
            2^-x2*4 | 1
            2^-x2^2 | 0.0625
            x1--x2 | 5
            x1*-x2^2 | -12
            x1-x2-1 | 0
            12/x1/x2 | 2
            1+x1*x2^2 | 13
            +x1 | 3
            (x1+x2)^3*(x1-x2)^8+(x1+1)^2 | 141
            x2^9+x1^0+x1^1+4^0.5 | 518
            sum_x*sumsq_x+sum_x | 70
            min(x1,x2,7)+max(-x1,-x2) | 0
            1e-1+.5+2.+1.5E+1 | 17.6
            abs(-x1)+sqrt(8*x2)+log(exp(x2)) | 9
            sin(pi/2/x1)+cos(pi/x1)+tan(pi/x2^2) | 2
            (asin(1/x2)+acos(1/x2)+atan(x1-x2))/pi | 0.75
            sinh(log(x2))+cosh(log(x2))+tanh(log(x2)) | 2.6
            exp(asinh(-1.5/x2))+exp(acosh(2.5/x2))+exp(2*atanh(1/x2)) | 5.5
            """)
    void evaluatesWithTheUsualPrecedence(String text, double expected) {
        assertEquals(expected, value(text, PLANE, 3, 2), 1e-14 * (1 + Math.abs(expected)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x1 + x3 | 6 | known: x1 to x2
            x0 | 1 | unknown variable
            1 + sine(x1) | 5 | did you mean
            SIN(x1) | 1 | lower case
            2 * sin | 5 | in brackets
            x1 + | 5 | missing at the end
            x1 + * 2 | 6 | value is missing
            x1 ** 2 | 5 | written with ^
            2 x1 | 3 | operator
            x1 x2 + | 4 | operator is missing
            min(x1 x2) | 8 | operator is missing
            min(x1) | 1 | two or more
            exp(x1, 2) | 1 | one argument
            exp() | 5 | value is missing
            (x1, x2) | 4 | comma
            2 * (x1 + (1) | 5 | never closed
            x1) | 3 | closes nothing
            1e999 | 1 | finite
            0x1F | 1 | decimal
            x1 % 2 | 4 | no meaning
            x1[0] | 3 | no meaning
            x1 + "a" | 6 | no meaning
            random() | 1 | unknown function
            """)
    void pointsAtTheFault(String text, int position, String cause) {
        String message = refusal(text);
        assertTrue(message.contains("position " + position + " ") && message.contains(cause), message);
    }

    @Test
    void knowsNoMethodCalls() {
        assertTrue(refusal("System.exit(1)").contains("position 7"));
        assertTrue(refusal(" ").contains("empty"));
    }

    @Test
    void takesTheVariablesOfAnEquation() {
        Variables variables = new Variables(2, List.of("x", "z"), List.of("t", "u"));
        assertEquals(0.25 * 6 * 7 + 5 + 25 - 4 + 1, value("0.25*u*sum_z+t+sumsq_z-z2+x1", variables, 1, 2, 3, 4, 5, 6));
    }

    @Test
    void worksUpToItsLimitsAndRefusesBeyond() {
        int deepest = Formula.DEEPEST;
        assertEquals(3, value("(".repeat(deepest) + "x1" + ")".repeat(deepest), PLANE, 3, 2));
        assertTrue(refusal("(".repeat(deepest + 1) + "x1" + ")".repeat(deepest + 1))
                .contains("limit of 100"));
        int room = Formula.LONGEST - 2;
        assertEquals(3 + room / 2.0, value("x1" + "+1".repeat(room / 2), PLANE, 3, 2));
        assertEquals(3, value("-".repeat(room) + "x1", PLANE, 3, 2));
        assertEquals(1, value("1^".repeat(room / 2) + "x1", PLANE, 3, 2));
        assertTrue(refusal("-".repeat(room + 1) + "x1").contains("limit is 20000"));
    }

    private record Tree(String text, double value) {}

    private static Tree tree(SplittableRandom random, int depth) {
        if (depth == 0) {
            return List.of(new Tree("x1", 3), new Tree("x2", 2), new Tree("sum_x", 5), new Tree("0.5", 0.5))
                    .get(random.nextInt(4));
        }
        Tree a = tree(random, depth - 1);
        Tree b = tree(random, random.nextInt(depth));
        return switch (random.nextInt(6)) {
            case 0 -> new Tree("(" + a.text + "+" + b.text + ")", a.value + b.value);
            case 1 -> new Tree("(" + b.text + "-" + a.text + ")", b.value - a.value);
            case 2 -> new Tree("(" + b.text + "*" + a.text + ")", b.value * a.value);
            case 3 -> new Tree("max(" + a.text + ",1," + b.text + ")", Math.max(Math.max(a.value, 1), b.value));
            case 4 -> new Tree("(-" + a.text + "^2)", -Math.pow(a.value, 2));
            default -> new Tree("sin(" + a.text + ")", Math.sin(a.value));
        };
    }

    @Test
    void reusingArraysChangesNoValue() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 500; trial++) {
            Tree tree = tree(random, 6);
            assertEquals(tree.value, value(tree.text, PLANE, 3, 2), tree.text);
        }
    }

    @Test
    void randomTextIsEvaluatedOrRefusedWithAPosition() {
        String[] words = "x1 x2 2 1e . .5 + - * / ^ ( ) ( ) , min( exp( pi _".split(" ", -1);
        SplittableRandom random = new SplittableRandom(2);
        int refused = 0;
        for (int trial = 0; trial < 20_000; trial++) {
            String text = random.ints(1 + random.nextInt(7), 0, words.length)
                    .mapToObj(k -> words[k])
                    .collect(Collectors.joining(trial % 2 == 0 ? "" : " "));
            try {
                value(text, PLANE, 3, 2);
            } catch (InputException refusal) {
                assertTrue(refusal.getMessage().startsWith("formula, position"), refusal.getMessage());
                refused++;
            }
        }
        assertTrue(refused > 0 && refused < 20_000);
    }

    @Test
    void aBatchGivesTheBitsOfSinglePointsAndLeavesThemAlone() {
        String text = "exp(-sumsq_x) * tanh(x1) / (1 + x2^3) + x1^x2";
        double[][] points = RandomFills.gaussian(Key.of(3), 2, 301).toRows();
        double[] values = new double[301];
        Formula.parse(text, PLANE).evaluator(512).evaluate(points, 301, values);
        for (int i = 0; i < values.length; i++) {
            assertEquals(value(text, PLANE, points[0][i], points[1][i]), values[i]);
        }
        assertArrayEquals(RandomFills.gaussian(Key.of(3), 2, 301).toRows(), points);
    }
}
