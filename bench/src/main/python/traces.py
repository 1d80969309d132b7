"""tr A^P beside a NumPy and SciPy Hutch++. Errors are root mean squares over seeds, against a truth computed here."""
import sys

import numpy as np
import scipy.sparse

import contest
import spectra

CASES = ["dense8000:3:210:16", "graph1000000:3:210:6"]

# The shares of the peer's products that Residua tries, until its error is no larger than the peer's.
SHARES = [1 / 4, 1 / 3, 1 / 2, 2 / 3, 5 / 6, 1, 3 / 2]


def dense(order):
    """Eigenvalues whose cubes are 1/i, the spectrum for which Hutch++ was designed, with random vectors."""
    q, values = spectra.orthonormal(order, order, 1), np.arange(1, order + 1) ** (-1 / 3)
    a = (q * values) @ q.T
    return (a + a.T) / 2, lambda exponent: np.sum(values ** exponent)


def graph(nodes):
    a = scipy.sparse.csr_array(spectra.power_law_graph(nodes))

    def truth(exponent):
        if exponent != 3:
            sys.exit("the power of a graph must be 3")
        order = np.argsort(np.diff(a.indptr), kind="stable")
        upward = scipy.sparse.triu(a[order][:, order], format="csr")
        return 6 * (upward @ upward).multiply(upward).sum()

    return a, truth


def trace(folder, cases):
    """Cases are denseORDER:POWER:PRODUCTS:SEEDS or graphNODES:3:PRODUCTS:SEEDS, where the products are the peer's."""
    contest.heading("Problem", "Solver", "Products", "Warm", "Residua is faster by", "Peak memory", "Relative error")
    for case in cases or CASES:
        kind, (order, exponent, products, seeds) = case[:5], map(int, case[5:].split(":"))
        a, truth = {"dense": dense, "graph": graph}[kind](order)
        file, exact = contest.save(folder, a), truth(exponent)

        def measure(command):
            printed, _, peak = contest.run([*command, seeds])
            error = np.sqrt(np.mean((np.array(printed["estimates"]) / exact - 1) ** 2))
            return min(printed["seconds"]), peak, error

        def ours(count, method, *options):
            return measure([contest.ROOT / "bench/java", "dev.residua.bench.TraceSeeds", file, exponent, count, method,
                            *options])

        def row(label, solver, count, result):
            seconds, peak, error = result
            contest.row(label, solver, count, contest.duration(seconds), "" if label else f"{peer[0] / seconds:.1f}x",
                        f"{peak / 1e6:.0f} MB", f"{error:.1e}")

        peer = measure([sys.executable, contest.HERE / "trace_peers.py", file, exponent, products])
        row(f"tr A^{exponent}, {kind} of order {order}", "NumPy and SciPy Hutch++", products, peer)
        row("", "Residua hutch++", products, ours(products, "hutch++"))
        for count in (round(share * products) for share in SHARES):
            sampled = ours(count, "auto", "exact=never")
            if sampled[2] <= peer[2]:
                break
        row("", "Residua auto, exact=never", count, sampled)
        row("", "Residua auto", f"at most {count}", ours(count, "auto"))
