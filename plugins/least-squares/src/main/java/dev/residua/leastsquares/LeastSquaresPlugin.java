package dev.residua.leastsquares;

import dev.residua.api.Factory;
import dev.residua.api.Option;
import dev.residua.api.Plugin;
import dev.residua.api.Sketch;
import dev.residua.problems.LeastSquares;
import java.util.List;

/** Declares the methods of {@code lstsq}. */
public final class LeastSquaresPlugin implements Plugin {
    private static final Option<Integer> STEPS = Option.integer(
                    "steps", 1, Integer.MAX_VALUE, "The most Krylov steps in one solve without a factor.")
            .withDefault(10_000);

    private static Option<Sketch> sketch(String defaultName) {
        return Option.plugin("sketch", Sketch.SLOT, defaultName, "The random embedding of the rows.");
    }

    @Override
    public List<Factory<?>> factories() {
        Option<Sketch> sparseSign = sketch("sparse-sign");
        return List.of(new Factory<>(
                LeastSquares.METHODS,
                "auto",
                "The cheapest approximate solver that correction can bring to the accuracy of QR.",
                List.of(sparseSign, STEPS),
                options -> new Auto(options.get(sparseSign), options.get(STEPS))));
    }
}
