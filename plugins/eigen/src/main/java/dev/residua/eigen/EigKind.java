package dev.residua.eigen;

import static java.util.Map.entry;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Option;
import dev.residua.api.ProblemKind;
import dev.residua.api.Report;
import dev.residua.api.Slot;
import dev.residua.api.Table;
import dev.residua.problems.Eigenproblem;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The {@code eig} command. */
final class EigKind implements ProblemKind<Eigenproblem, Eigenproblem.Pairs> {
    private static final Option<Integer> RANK = Operand.rank("How many eigenpairs.");
    private static final Option<String> WHICH = Option.choice(
                    "which",
                    List.of("largest", "smallest"),
                    "Which end of the spectrum, by value and not by magnitude.")
            .withDefault("largest");

    @Override
    public String name() {
        return "eig";
    }

    @Override
    public String summary() {
        return "Finds the largest or smallest eigenpairs of a symmetric matrix.";
    }

    @Override
    public Slot<Method<Eigenproblem, Eigenproblem.Pairs>> methods() {
        return Eigenproblem.METHODS;
    }

    @Override
    public List<Input> inputs() {
        return List.of(Operand.A);
    }

    @Override
    public List<Option<?>> options() {
        return List.of(RANK, WHICH);
    }

    @Override
    public Map<String, String> outputs() {
        return Operand.ordered(
                entry("values", "The eigenvalues, the most extreme first."),
                entry("vectors", "A unit column for each."));
    }

    @Override
    public Loaded<Eigenproblem, Eigenproblem.Pairs> load(Request request) {
        int rank = request.options().get(RANK);
        Eigenproblem.Which which =
                Eigenproblem.Which.valueOf(request.options().get(WHICH).toUpperCase(Locale.ROOT));
        Operand a = Operand.read(request);
        return new Loaded<>(
                new Eigenproblem(a.operator(), rank, which), result -> report(result.bestEffort(), a.table()));
    }

    private static Report report(Eigenproblem.Pairs pairs, Table input) {
        return new Report(
                Operand.ordered(
                        entry("values", Table.of(Matrix.ofColumn(pairs.values()))),
                        entry("vectors", new Table(pairs.vectors(), List.of(), input.rowNames()))),
                Operand.ordered(
                        entry("eigenvalues", Operand.list(pairs.values())),
                        entry("residual_norms", Operand.list(pairs.residualNorms()))),
                Operand.lines(
                        "             eigenvalue  residual",
                        pairs.values().length,
                        i -> String.format(
                                Locale.ROOT, "%4d %18.11g  %.1e", i + 1, pairs.values()[i], pairs.residualNorms()[i])),
                input.warnings())
                .withFigures(() -> List.of(SpectrumFigure.of("eigenvalue", pairs.values(), pairs.residualNorms())));
    }
}
