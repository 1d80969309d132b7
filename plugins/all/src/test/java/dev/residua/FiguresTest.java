package dev.residua;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import dev.residua.api.Figure;
import java.util.List;
import java.util.Map;
import dev.residua.api.Matrix;
import dev.residua.api.MatrixStore;
import dev.residua.api.Operator;
import java.util.Optional;
import dev.residua.api.Options;
import java.nio.file.Path;
import dev.residua.api.ProblemKind;
import dev.residua.api.Settings;
import dev.residua.api.Solver;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Table;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.Test;

/** The figures of commands, reached as the runner reaches them. */
class FiguresTest {
    @TempDir
    Path folder;

    private record Request(Path folder, Options options, MatrixStore store) implements ProblemKind.Request {
        @Override
        public Optional<String> argument(ProblemKind.Input input) {
            return input.required() ? Optional.of("a.mtx") : Optional.empty();
        }

        @Override
        public Path file(String name) {
            return folder.resolve(name);
        }

        @Override
        public Optional<Operator> operator(String argument) {
            return Optional.empty();
        }
    }

    private List<Figure> figures(String name, StoredMatrix a, Map<String, String> options, Settings settings) {
        MatrixStore store = Residua.catalog().create(MatrixStore.SLOT, MatrixStore.FILES);
        store.write(folder, Map.of("a", Table.of(a)), "mtx");
        ProblemKind<?, ?> kind = Residua.catalog().kinds().stream().filter(each -> each.name().equals(name)).findFirst().orElseThrow();
        return figures(kind, new Request(folder, Options.parse(kind.options(), options, "--"), store), settings);
    }

    private static <P, A> List<Figure> figures(ProblemKind<P, A> kind, Request request, Settings settings) {
        ProblemKind.Loaded<P, A> loaded = kind.load(request);
        return loaded.reporter().apply(Solver.of(Residua.catalog(), kind.methods(), settings).solve(loaded.problem())).figures().get();
    }

    private static StoredMatrix generated(String choice) {
        return GeneratorsTest.generate(choice, 1).get("a").values();
    }

    private Figure blocks(StoredMatrix a, int size) {
        return figures("solve", a, Map.of(), Settings.defaults().with("preconditioner", "block-jacobi").with("preconditioner.size", size)).get(0);
    }

    @Test
    void theSpectrumIsLogarithmicOnlyIfAllOfItIsPositive() {
        Figure positive = figures("eig", generated("symmetric order=4"), Map.of("rank", "4"), Settings.defaults()).get(0);
        assertEquals(Figure.Scale.LOGARITHMIC, positive.y().scale());
        assertArrayEquals(new double[] {1, 2, 3, 4}, positive.series().get(0).x());
        assertArrayEquals(new double[] {1, 0.1, 0.01, 0.001}, positive.series().get(0).y(), 1e-8);
        for (String other : List.of("indefinite=true", "rank=3")) {
            assertEquals(Figure.Scale.LINEAR, figures("eig", generated("symmetric order=4 " + other), Map.of("rank", "4"), Settings.defaults()).get(0).y().scale());
        }
    }

    @Test
    void blocksWhoseRowsLieApartAreDrawnAsSquares() {
        Matrix a = Matrix.wrap(4, 4, new double[] {2, 0, 1, 0.01, 0, 2, 0, 1, 1, 0, 2, 0, 0, 1, 0, 2});
        Figure figure = blocks(a, 2);
        assertEquals("row, in the order of the blocks", figure.y().label());
        assertEquals(8, figure.series().get(0).x().length);
        assertArrayEquals(new double[] {4}, figure.series().get(1).x());
        assertArrayEquals(new double[] {1}, figure.series().get(1).y());
        assertArrayEquals(new double[] {0.5, 2.5, 2.5, 0.5, 0.5, Double.NaN, 2.5, 4.5, 4.5, 2.5, 2.5, Double.NaN}, figure.series().get(2).x());
        assertEquals(List.of(), figures("solve", a, Map.of(), Settings.defaults()));
    }

    @Test
    void aLargeMatrixShowsItsLeadingCorner() {
        assertEquals("Detected blocks: the first 200 of 900 rows", blocks(generated("poisson"), 8).title());
        Figure dense = blocks(generated("symmetric order=100"), 8);
        assertEquals("Detected blocks: the first 63 of 100 rows", dense.title());
        assertEquals(63 * 63, dense.series().get(0).x().length + dense.series().get(1).x().length);
    }
}
