package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * u_t + drift . grad u + sigma^2 / 2 lap u + F(t, x, u, z) = 0 on all of space, with z = sigma grad u and u = terminal
 * at the horizon.
 *
 * @param drift one entry for each dimension
 * @param domain where a surrogate is trained; without one, round the points asked for
 */
public record Parabolic(
        double horizon,
        double[] drift,
        double sigma,
        Nonlinearity nonlinearity,
        PointFunction terminal,
        Optional<Domain> domain)
        implements Pde {
    public Parabolic {
        Pde.requireDimension(drift.length);
        requirePositive("horizon", horizon);
        requirePositive("sigma", sigma);
        drift = drift.clone();
        Matrix.ofColumn(drift).requireFinite("the drift", 0);
        if (domain.isPresent() && domain.get().dimension() != drift.length) {
            throw new InputException(
                    "the domain has dimension " + domain.get().dimension() + ", but the equation " + drift.length);
        }
    }

    private static void requirePositive(String name, double value) {
        if (!(value > 0) || Double.isInfinite(value)) {
            throw new InputException(name + " must be positive and finite, not " + value);
        }
    }

    /** The backward heat equation, with no drift and F = 0. The function is called from several threads. */
    public static Parabolic of(int dimension, double horizon, double sigma, ToDoubleFunction<double[]> terminal) {
        Pde.requireDimension(dimension);
        return new Parabolic(
                horizon, new double[dimension], sigma, Nonlinearity.NONE, PointFunction.of(terminal), Optional.empty());
    }

    /** The same with a drift: one number for all coordinates, or one for each. */
    public Parabolic withDrift(double... values) {
        if (values.length != 1 && values.length != dimension()) {
            throw new InputException("the drift needs 1 or " + dimension() + " numbers, not " + values.length);
        }
        double[] each = new double[dimension()];
        Arrays.setAll(each, j -> values[j % values.length]);
        return new Parabolic(horizon, each, sigma, nonlinearity, terminal, domain);
    }

    public Parabolic withNonlinearity(Nonlinearity value) {
        return new Parabolic(horizon, drift, sigma, value, terminal, domain);
    }

    public Parabolic withDomain(Domain value) {
        return new Parabolic(horizon, drift, sigma, nonlinearity, terminal, Optional.of(value));
    }

    @Override
    public int dimension() {
        return drift.length;
    }

    @Override
    public int coordinates() {
        return dimension() + 1;
    }
}
