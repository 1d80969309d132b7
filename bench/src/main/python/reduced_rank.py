"""Reduced-rank regression beside Sou and Rantzer's dense method in NumPy. Errors are recomputed here by ARPACK."""
import tempfile
from pathlib import Path

import numpy as np
import scipy.linalg
import scipy.sparse
import scipy.sparse.linalg

import contest

CASES = ["sparse7000:100", "sparse7000:1000", "trap7000:1000", "sparse200000:100"]
RANK, EPSILON = 30, 0.05
LARGEST_DENSE = 10000
REPEATS = 5


def uniform_sparse(order, features):
    """B has 5% entries, or 50 in a row if it is too large to be dense, and A is its first columns."""
    density = 0.05 if order <= LARGEST_DENSE else 50 / order
    b = scipy.sparse.random_array((order, order), density=density, format="csr", random_state=np.random.default_rng(1))
    return b[:, :features], b


def sparse_trap(order, features):
    """The Frobenius solution leaves 1.35 times the optimum. Rotations of 50 rows or columns at a time hide the structure."""
    random = np.random.default_rng(1)
    targets = (order - features) // 50 * 50
    inside = random.uniform(0.3, 1, targets) * (np.arange(targets) < features)
    outside = np.sqrt(1 - inside ** 2) * random.uniform(0.5, 1, targets)
    inside[:2 * RANK], outside[:2 * RANK] = np.repeat([1, 1.05], RANK), np.repeat([1, 0], RANK)
    b = scipy.sparse.diags_array([inside, outside], offsets=[0, -features], shape=(order, targets))

    def rotation(size):
        blocks = [np.linalg.qr(random.standard_normal((50, 50)))[0] for _ in range(size // 50)]
        return scipy.sparse.csr_array(scipy.sparse.block_diag(blocks))[:, random.permutation(size)]

    rows = rotation(order)
    return rows[:, :features], (rows @ b @ rotation(targets).T).tocsr()


def singular_values(operator, count):
    return scipy.sparse.linalg.svds(operator, count, tol=1e-3, random_state=0, return_singular_vectors=False)


def split(a, b):
    q, r = np.linalg.qr(a.toarray())
    explained = (b.T @ q).T
    return r, explained, b.toarray() - q @ explained


def factors(r, explained, weighted):
    u = np.linalg.svd(weighted, full_matrices=False)[0][:, :RANK]
    return np.vstack([scipy.linalg.solve_triangular(r, u), explained.T @ u])


def textbook(a, b):
    """Dense eigendecompositions for the optimum and for the inverse root."""
    r, explained, rest = split(a, b)
    gram = rest.T @ rest
    values, vectors = np.linalg.eigh(gram)
    square = (1 + EPSILON) ** 2 * max(values[-1], np.linalg.eigvalsh(gram + explained.T @ explained)[-RANK - 1])
    return factors(r, explained, explained @ vectors / np.sqrt(square - values))


def tuned(a, b):
    """The same answer sooner: ARPACK for the optimum, and Cholesky for the inverse root."""
    r, explained, rest = split(a, b)
    gram = rest.T @ rest
    largest = scipy.sparse.linalg.eigsh(gram, 1, tol=1e-3, return_eigenvectors=False)[0]
    tail = scipy.sparse.linalg.svds(b, RANK + 1, tol=0.03, random_state=0, return_singular_vectors=False).min()
    gram *= -1
    gram[np.diag_indices_from(gram)] += (1 + EPSILON) ** 2 * max(largest, tail ** 2)
    lower = scipy.linalg.cholesky(gram.T, lower=True, overwrite_a=True, check_finite=False)
    return factors(r, explained, scipy.linalg.solve_triangular(lower, explained.T, lower=True, check_finite=False).T)


def peer(method):
    """A job for peers.py. Its answer is the left factor stacked on the transpose of the right."""
    def job(a_file, b_file):
        a, b = scipy.sparse.load_npz(a_file), scipy.sparse.load_npz(b_file)
        return lambda: lambda: method(a, b)

    return job


JOBS = {"sou-rantzer": peer(textbook), "sou-rantzer-tuned": peer(tuned)}


def operator_error(a, b, stacked):
    wrap = scipy.sparse.linalg.aslinearoperator
    return singular_values(wrap(b) - wrap(a @ stacked[:a.shape[1]]) @ wrap(stacked[a.shape[1]:].T), 1)[0]


def residua(method, files):
    arguments = ["rrr", *files, "--rank", RANK, "--epsilon", EPSILON, "--method", method]
    entry = contest.command_line(REPEATS, "left", *arguments)
    with tempfile.TemporaryDirectory() as folder:
        contest.run([contest.ROOT / "residua", *arguments, "--json", "--out", folder])
        entry.answer = np.vstack([entry.answer, np.load(Path(folder) / "right.npy").T])
    return entry


def rrr(folder, cases):
    """Cases are sparseORDER:FEATURES or trapORDER:FEATURES. Each NumPy row is compared with block-krylov."""
    contest.heading("Problem", "Solver", "Warm", "Time over block-krylov's", "Cold command", "Peak memory",
                    "Error over the lower bound")
    for case in cases or CASES:
        name, features = case.split(":")
        kind = name.rstrip("0123456789")
        a, b = {"sparse": uniform_sparse, "trap": sparse_trap}[kind](int(name[len(kind):]), int(features))
        files = [folder / "a.npz", folder / "b.npz"]
        for file, matrix in zip(files, [a, b]):
            scipy.sparse.save_npz(file, matrix, compressed=False)
        entries = {f"Residua, {method}": residua(method, files) for method in ["block-krylov", "auto"]}
        ours = entries["Residua, block-krylov"]
        if b.shape[0] <= LARGEST_DENSE:
            entries |= {f"NumPy, {job}": contest.native(job, 1, *files) for job in JOBS}
        label = f"rrr, {kind} B of {b.shape[0]} x {b.shape[1]}, {features} features"
        for solver, entry in entries.items():
            ratio = operator_error(a, b, entry.answer) / ours.report["values"]["lower_bound"]
            contest.row(label, solver, contest.duration(entry.warm), f"{entry.warm / ours.warm:.1f}x",
                        contest.duration(entry.cold), f"{entry.peak / 1e6:.0f} MB", f"{ratio:.4f}")
            label = ""
