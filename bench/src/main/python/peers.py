"""The native peers. `peers.py JOB REPEATS ANSWER FILE...` has the contract of the Java class Contender.

Each job gets its input in the layout that suits it best, and whatever it does to prepare that is not timed.
"""
import json
import sys
import time

import numpy as np
import scipy.io
import scipy.linalg
import scipy.sparse
import scipy.sparse.linalg

import reduced_rank

TOLERANCE = 1e-8


def load(file):
    return scipy.sparse.load_npz(file) if file.endswith(".npz") else np.load(file)


def dgels(a_file, b_file):
    a, b = np.load(a_file, mmap_mode="r"), load(b_file)
    rows, cols = a.shape
    work, _ = scipy.linalg.lapack.dgels_lwork(rows, cols, b.size // rows)
    b = np.concatenate([b, np.zeros((max(0, cols - rows),) + b.shape[1:])])

    def prepare():
        left, right = np.array(a, order="F"), np.array(b, order="F")
        return lambda: scipy.linalg.lapack.dgels(left, right, lwork=int(work), overwrite_a=1, overwrite_b=1)[1][:cols]

    return prepare


def krylov(solver):
    def job(a_file, b_file):
        a, b = load(a_file), load(b_file)
        # Transposing CSR is free, and this spares the copy that SciPy's own wrapper makes.
        operator = scipy.sparse.linalg.LinearOperator(a.shape, a.dot, a.T.dot, dtype=float)
        return lambda: lambda: solver(operator, b, atol=1e-16, btol=1e-16, conlim=0)[0]

    return job


def normal_equations(a_file, b_file):
    a, b = load(a_file), load(b_file)
    return lambda: lambda: scipy.linalg.cho_solve(
        scipy.linalg.cho_factor((a.T @ a).toarray(), overwrite_a=True, check_finite=False), a.T @ b)


def product(a_file):
    a = load(a_file)
    other = a.copy()  # NumPy would notice A times itself only if transposed, but take no chance.
    return lambda: lambda: a @ other


def count_sketch(a_file, size):
    a = load(a_file)
    return lambda: lambda: scipy.linalg.clarkson_woodruff_transform(a, int(size), 0)


def gaussian(a_file, size):
    a, size = load(a_file), int(size)
    return lambda: lambda: np.random.default_rng(0).standard_normal((size, a.shape[0])) @ a / np.sqrt(size)


def svds(solver):
    def job(a_file, rank):
        a = load(a_file)
        # SciPy squares the tolerance that it hands to ARPACK, which then applies it to A'A.
        tolerance = TOLERANCE ** 0.5 if solver == "arpack" else TOLERANCE
        return lambda: lambda: scipy.sparse.linalg.svds(a, int(rank), tol=tolerance, solver=solver, random_state=0)[2]

    return job


def randomized_svd(a_file, rank):
    from sklearn.utils import extmath  # Only this job needs scikit-learn.
    a = load(a_file)
    return lambda: lambda: extmath.randomized_svd(a, int(rank), random_state=0)[2]


def eigsh(a_file, rank):
    a = load(a_file)
    start = np.random.default_rng(0).standard_normal(a.shape[0])
    return lambda: lambda: scipy.sparse.linalg.eigsh(a, int(rank), which="LA", tol=TOLERANCE, v0=start)[1]


def read(file):
    if file.endswith(".mtx"):
        return lambda: lambda: scipy.io.mmread(file).tocsr()
    if file.endswith(".csv"):
        return lambda: lambda: np.loadtxt(file, delimiter=",", skiprows=1)
    return lambda: lambda: np.load(file)


JOBS = {
    "dgels": dgels,
    "lsqr": krylov(scipy.sparse.linalg.lsqr),
    "lsmr": krylov(scipy.sparse.linalg.lsmr),
    "normal-equations": normal_equations,
    "product": product,
    "count-sketch": count_sketch,
    "gaussian": gaussian,
    "read": read,
    "svds-arpack": svds("arpack"),
    "svds-propack": svds("propack"),
    "randomized_svd": randomized_svd,
    "eigsh": eigsh,
    **reduced_rank.JOBS,
}


def main(name, repeats, answer_file, *arguments):
    prepare = JOBS[name](*arguments)
    seconds = []
    for _ in range(int(repeats)):
        answer = timed = None
        timed = prepare()
        start = time.perf_counter()
        answer = timed()
        seconds.append(time.perf_counter() - start)
    if name == "read":
        answer = answer @ np.ones(answer.shape[1])
    np.save(answer_file, answer.toarray() if scipy.sparse.issparse(answer) else answer)
    print(json.dumps(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
