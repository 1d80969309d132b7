"""Residua beside its peers: `bench/compare [SUITE [CASE...]]`. With no suite, all of them run."""
import sys
import tempfile
from pathlib import Path

import numpy as np
import scipy.io
import scipy.sparse

import contest
import dmd
import least_squares
import pde
import reduced_rank
import spectra
import survey
import systems
import traces


def heading():
    contest.heading("Job", "Peer", "Peer, warm", "Residua, warm", "Residua is faster by", "Residua, cold command",
                    "Residua's peak memory")


def duel(label, peer, job, repeats, arguments, check):
    ours, theirs = contest.java(job, repeats, *arguments), contest.native(job, max(3, repeats // 2), *arguments)
    if not check(ours.answer, theirs.answer):
        sys.exit(f"{label}: the answers disagree")
    contest.row(label, peer, contest.duration(theirs.warm), contest.duration(ours.warm), f"{theirs.warm / ours.warm:.2f}x",
                contest.duration(ours.cold), f"{ours.peak / 1e6:.0f} MB")


def close(ours, theirs):
    return np.allclose(ours.ravel(), theirs.ravel(), rtol=0, atol=1e-10)


def product(folder, cases):
    """Cases are orders."""
    heading()
    for order in map(int, cases or [500, 1920, 3001]):
        np.save(folder / "a.npy", np.random.default_rng(1).standard_normal((order, order)))
        duel(f"product, order {order}", "NumPy", "product", max(8, int(2e11 / order ** 3)), [folder / "a.npy"], close)


def sketch(folder, _):
    """The sketches are different draws, so they are checked by the norm that they keep."""
    heading()
    np.save(folder / "a.npy", np.random.default_rng(1).standard_normal((200000, 300)))
    scipy.sparse.save_npz(folder / "a.npz", least_squares.sparse_matrix(1000000, 500), compressed=False)

    def same_norm(ours, theirs):
        return abs(np.linalg.norm(ours) / np.linalg.norm(theirs) - 1) < 0.02

    transform = "clarkson_woodruff_transform"
    duel("CountSketch, 200000 x 300 to 3000 rows", transform, "count-sketch", 40, [folder / "a.npy", 3000], same_norm)
    duel("CountSketch, sparse 1000000 x 500 to 3000 rows", transform, "count-sketch", 40, [folder / "a.npz", 3000], same_norm)
    duel("Gaussian, 200000 x 300 to 900 rows", "NumPy", "gaussian", 6, [folder / "a.npy", 900], same_norm)


def read(folder, _):
    heading()
    random = np.random.default_rng(1)
    scipy.io.mmwrite(folder / "a.mtx", least_squares.sparse_matrix(1000000, 1000000))
    np.savetxt(folder / "a.csv", random.standard_normal((500000, 20)), "%.17g", ",", comments="",
               header=",".join(f"x{j}" for j in range(20)))
    np.save(folder / "rows.npy", random.standard_normal((100000, 1000)))
    np.save(folder / "columns.npy", random.standard_normal((1000, 100000)).T)
    for name, label, peer in [("a.mtx", "Matrix Market to CSR", "SciPy"), ("a.csv", "CSV", "numpy.loadtxt"),
                              ("rows.npy", "npy", "numpy.load"), ("columns.npy", "npy in Fortran order", "numpy.load")]:
        duel(f"{label}, {(folder / name).stat().st_size / 1e6:.0f} MB", peer, "read", 6, [folder / name], close)


SUITES = {"dense": least_squares.dense, "sparse": least_squares.sparse, "product": product, "sketch": sketch, "read": read,
          "svd": spectra.svd, "eig": spectra.eig, "poisson": systems.poisson, "systems": systems.systems,
          "trace": traces.trace, "pde": pde.table, "pde-slopes": pde.slopes,
          "rrr": reduced_rank.rrr, "dmd": dmd.batch, "dmd-online": dmd.online, "survey": survey.survey}

if __name__ == "__main__":
    if sys.argv[1:] and sys.argv[1] not in SUITES:
        sys.exit(f"{__doc__}\nSuites: {', '.join(SUITES)}")
    for suite in sys.argv[1:2] or SUITES:
        with tempfile.TemporaryDirectory() as scratch:
            SUITES[suite](Path(scratch), sys.argv[2:])
