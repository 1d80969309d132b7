"""Square systems beside PETSc and SciPy. Residuals are recomputed here.

PETSC_PYTHON names an interpreter that has petsc4py, if this one has not. RESIDUA_DATA names the folder of public data.
"""
import os
import statistics
import sys
from pathlib import Path

import numpy as np
import scipy.io
import scipy.sparse

import contest

# A peer that stops on its recurrence may end slightly above the tolerance of 1e-8.
ACCEPTED = 2e-8


def laplacian(side):
    line = scipy.sparse.diags_array([-1.0, 2.0, -1.0], offsets=[-1, 0, 1], shape=(side, side))
    return scipy.sparse.kronsum(scipy.sparse.kronsum(line, line), line).tocsr()


def peer(python, job, repeats, *files):
    return contest.enter(lambda count, answer: [python, contest.HERE / "system_peers.py", job, count, answer, *files], repeats)


def match(folder, label, a, b, repeats, python, jobs):
    """Prints the standings, and returns the lead over the quickest peer that reached the tolerance, if any did."""
    np.save(folder / "b.npy", b)
    files = contest.save(folder, a), folder / "b.npy"

    def error(x):
        return np.linalg.norm(b - a @ x.ravel()) / np.linalg.norm(b)

    ours = contest.command_line(repeats, "x", "solve", *files)
    peers = {job: peer(python, job, 3, *files) for job in jobs}
    contest.standings(label, ours, peers, error)
    return min((entry.warm / ours.warm for entry in peers.values() if error(entry.answer) <= ACCEPTED), default=None)


def heading():
    contest.heading("Problem", "Solver", "Warm", "Residua is faster by", "Cold command", "Peak memory", "Residual")


def poisson(folder, cases):
    """Cases are the points along an edge of the cube. b is random: A times ones would flatter a modified factorisation."""
    heading()
    for side in map(int, cases or [100]):
        b = np.random.default_rng(1).standard_normal(side ** 3)
        match(folder, f"3-D Poisson, {side ** 3} unknowns", laplacian(side), b, 8,
              os.environ.get("PETSC_PYTHON", sys.executable), ["petsc-jacobi", "petsc-icc", "petsc-gamg"])


def systems(folder, cases):
    """Cases are Matrix Market files; by default those in the data's folder `sparse`. The solution is random."""
    files = list(map(Path, cases))
    if not files and "RESIDUA_DATA" in os.environ:
        files = sorted(Path(os.environ["RESIDUA_DATA"], "sparse").glob("*.mtx*"))
    if not files:
        print("\nsystems: name some matrices, or set RESIDUA_DATA")
        return
    heading()
    leads = []
    for file in files:
        a = scipy.sparse.csr_array(scipy.io.mmread(file), dtype=float)
        if a.shape[0] == a.shape[1]:
            suits_cg = abs(a - a.T).max() <= 1e-12 * abs(a).max() and a.diagonal().min() > 0
            b = a @ np.random.default_rng(1).standard_normal(a.shape[0])
            leads.append(match(folder, file.name.split(".")[0], a, b, max(30, min(500, 20000000 // a.nnz)), sys.executable,
                               ["cg", "cg-jacobi", "spilu-gmres"] if suits_cg else ["spilu-gmres"]))
    compared = [lead for lead in leads if lead]
    if compared:
        print(f"\nGeometric mean over the quickest accurate peer: {statistics.geometric_mean(compared):.1f}x "
              f"on {len(compared)} of {len(leads)} matrices.")
