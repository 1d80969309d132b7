"""Least squares beside LAPACK, SciPy, EJML and ojAlgo. Every answer's backward error is recomputed here."""
import numpy as np
import scipy.linalg
import scipy.sparse

import contest

DENSE = ["100000x1000:1e3", "100000x1000:1e6", "100000x1000:1e10", "1000000x100:1e3", "1000000x100:1e6",
         "1000000x100:1e10", "20000x500:1e3", "20000x500:1e10", "2000x50:1e3"]
SPARSE = ["1000000x2000", "1000000x100000"]
LARGEST_FOR_JAVA_PEERS = 10 ** 7
LARGEST_DENSE_FACTOR = 5000
RESIDUAL = 1e-3


def sparse_matrix(rows, cols, per_row=10):
    random = np.random.default_rng(1)
    a = scipy.sparse.csr_array((random.standard_normal(rows * per_row), random.integers(0, cols, rows * per_row, np.int32),
                                np.arange(0, rows * per_row + 1, per_row, dtype=np.int32)), (rows, cols))
    a.sum_duplicates()
    return a


def dense_matrix(rows, cols, condition):
    """Singular values spaced evenly in the logarithm, mixed so that scaling the columns does not help."""
    if rows < cols:
        return np.ascontiguousarray(dense_matrix(cols, rows, condition).T)
    random = np.random.default_rng(1)
    mixing = np.geomspace(1, 1 / condition, cols)[:, None] * scipy.linalg.qr(random.standard_normal((cols, cols)))[0]
    return random.standard_normal((rows, cols)) @ (mixing / np.sqrt(rows))


def right_hand_side(a):
    random = np.random.default_rng(2)
    fitted = a @ random.standard_normal(a.shape[1])
    return fitted + RESIDUAL * np.linalg.norm(fitted) * random.standard_normal(len(fitted)) / np.sqrt(len(fitted))


class Judge:
    """Karlson and Walden's estimate of the least change to A, over its Frobenius norm, from extended-precision residuals."""

    def __init__(self, a, b):
        self.a, self.b, self.values, self.vt = a, b, None, None
        if not scipy.sparse.issparse(a):
            self.norm = np.linalg.norm(a)
            _, self.values, self.vt = np.linalg.svd(np.linalg.qr(a, mode="r"), full_matrices=False)
            return
        self.norm = np.linalg.norm(a.data)
        if a.shape[1] <= LARGEST_DENSE_FACTOR:
            squares, v = np.linalg.eigh((a.T @ a).toarray())
            self.values, self.vt = np.sqrt(squares), v.T

    def error(self, x):
        x = x.ravel()
        gradient, squares = np.zeros(len(x), np.longdouble), 0
        for top in range(0, len(self.b), 20000):
            rows = self.a[top:top + 20000].astype(np.longdouble)
            residual = self.b[top:top + 20000] - rows.dot(x.astype(np.longdouble))
            gradient += rows.T.dot(residual)
            squares += residual @ residual
        gradient, length = gradient.astype(float), np.linalg.norm(x)
        mu = float(np.sqrt(squares)) / length
        if self.values is None:  # Too wide to factor: the bound that needs no singular values.
            return np.linalg.norm(gradient) / mu / length / self.norm
        return np.linalg.norm(self.vt @ gradient / np.hypot(self.values, mu)) / length / self.norm


def compare(label, a, folder, peers):
    b = right_hand_side(a)
    a_file, b_file = contest.save(folder, a), folder / "b.npy"
    np.save(b_file, b)
    # Small solves need many repeats before the JVM has compiled them.
    repeats = int(np.clip(1e9 / a.size, 10, 10000))
    contest.standings(label, contest.command_line(repeats, "x", "lstsq", a_file, b_file),
                      {name: runner(name, max(3, repeats // 8), a_file, b_file) for name, runner in peers}, Judge(a, b).error)


def heading():
    contest.heading("Problem", "Solver", "Warm", "Residua is faster by", "Cold command", "Peak memory", "Backward error")


def dense(folder, cases):
    """Cases are ROWSxCOLS:CONDITION."""
    heading()
    for case in cases or DENSE:
        shape, condition = case.split(":")
        rows, cols = map(int, shape.split("x"))
        peers = [("dgels", contest.native)]
        if rows >= cols and rows * cols <= LARGEST_FOR_JAVA_PEERS:
            peers += [("ejml", contest.java), ("ojalgo", contest.java)]
        compare(f"{rows} x {cols}, condition {condition}", dense_matrix(rows, cols, float(condition)), folder, peers)


def sparse(folder, cases):
    """Cases are ROWSxCOLS, with ten entries in a row."""
    heading()
    for case in cases or SPARSE:
        rows, cols = map(int, case.split("x"))
        names = ["lsqr", "lsmr"] + ["normal-equations"] * (cols <= LARGEST_DENSE_FACTOR)
        compare(f"sparse {rows} x {cols}", sparse_matrix(rows, cols), folder, [(name, contest.native) for name in names])
