"""The block detectors under block-Jacobi, on the matrices of a folder: `detectors.py FOLDER [REPEATS]`."""
import json
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean

import scipy.io
import scipy.sparse

import contest

DETECTORS = ["uniform", "supervariable", "clustering", "segmentation", "cnn"]
REPEATS = 8
BAD_INPUT, NOT_CONVERGED = 2, 3


def method_for(file):
    """CG if the matrix is symmetric with a positive diagonal, else GMRES; None for a right-hand side."""
    rows, cols, *_ = scipy.io.mminfo(file)
    if rows != cols:
        return None
    a = scipy.sparse.csr_array(scipy.io.mmread(file))
    return "cg" if abs(a - a.T).max() <= 1e-12 * abs(a).max() and a.diagonal().min() > 0 else "gmres"


def solve(file, method, detector, repeats):
    """The Krylov iterations and the best time, set-up included; or a word that says why there are none."""
    command = [contest.ROOT / "residua", "solve", file, "--method", method, "--set", "preconditioner=block-jacobi",
               "--set", f"preconditioner.blocks={detector}", "--json", "--repeat", str(repeats)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode == BAD_INPUT and "singular" in done.stdout + done.stderr:
        return "singular block"
    if done.returncode not in (0, NOT_CONVERGED):
        sys.exit(f"{' '.join(map(str, command))} ended with status {done.returncode}:\n{done.stdout}{done.stderr}")
    report = json.loads(done.stdout)
    # The report's own "iterations" are rounds of correction, each of which is a whole Krylov solve.
    return report["status"] if done.returncode else (int(report["details"]["steps"]), min(report["seconds"]["solve"]))


def cell(outcome):
    return outcome if isinstance(outcome, str) else f"{outcome[0]:.0f}, {contest.duration(outcome[1])}"


def compare(_, cases):
    """Cases are the folder and, optionally, the repeats. Means are over the matrices that every detector solves."""
    if not cases:
        print("\nThe detectors need a folder of Matrix Market files.")
        return
    repeats = int(cases[1]) if cases[1:] else REPEATS
    contest.heading("Matrix", "Method", *(f"`{name}`" for name in DETECTORS))
    solved = []
    for file in sorted(Path(cases[0]).glob("*.mtx*")):
        if method := method_for(file):
            outcomes = [solve(file, method, name, repeats) for name in DETECTORS]
            contest.row(file.name.split(".")[0], method, *map(cell, outcomes))
            if not any(isinstance(outcome, str) for outcome in outcomes):
                solved.append(outcomes)
    if solved:
        means = [[geometric_mean(figures) for figures in zip(*column)] for column in zip(*solved)]
        contest.row(f"Geometric mean of {len(solved)}", "", *map(cell, means))


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    compare(None, sys.argv[1:])
