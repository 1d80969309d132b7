"""Every command that has a peer, at three sizes, on shapes that nothing was tuned to.

Run by itself, `survey.py CASE PEER REPEATS FOLDER` is that peer's process.
"""
import json
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

import numpy as np
import scipy.linalg as dense
import scipy.sparse as sparse
import scipy.sparse.linalg as iterative

random = np.random.default_rng(7)
RANK = 7


def graded(rows, cols, power=1.0):
    """Singular values fall as a power of their number, in directions that mix the shorter side."""
    short = min(rows, cols)
    mix = np.linalg.qr(random.standard_normal((short, short)))[0] * np.arange(1, short + 1.0) ** -power
    tall = random.standard_normal((max(rows, cols), short)) @ mix.T
    return tall if rows >= cols else np.ascontiguousarray(tall.T)


def skewed(rows, cols):
    """Two entries in most rows and hundreds in a few."""
    lengths = np.minimum(cols, 1 + random.zipf(2.3, rows))
    at = np.repeat(np.arange(rows), lengths)
    return sparse.csr_array((random.standard_normal(len(at)), (at, random.integers(0, cols, len(at)))), (rows, cols))


def definite(order):
    half = random.standard_normal((order, order + 9))
    return half @ half.T / order + 0.05 * np.eye(order)


def transport(side):
    line = sparse.diags_array([-1.4, 2.1, -0.6], offsets=[-1, 0, 1], shape=(side, side))
    return sparse.csr_array(sparse.kronsum(line, line))


def sides(a, count=1):
    return a, random.standard_normal((a.shape[0], count))


def labelled(a):
    return a, (random.random(len(a)) < 1 / (1 + np.exp(-a @ random.standard_normal(a.shape[1])))) * 1.0


def waves(rows, cols):
    angles = np.outer(random.uniform(0.05, 2, 3), np.arange(cols))
    return (random.standard_normal((rows, 6)) @ np.r_[np.cos(angles), np.sin(angles)] + 1e-3 * random.standard_normal((rows, cols)),)


def gels(a, b):
    work = int(dense.lapack.dgels_lwork(*a.shape, b.shape[1])[0])
    padded = np.r_[b, np.zeros((max(0, a.shape[1] - len(b)), b.shape[1]))]
    return dense.lapack.dgels(a, padded, lwork=work)[1][:a.shape[1]]


def newton(a, y):
    x, step = np.zeros(a.shape[1]), np.inf
    while np.linalg.norm(step) > 1e-8 * np.linalg.norm(x):
        p = 1 / (1 + np.exp(-a @ x))
        weighted = a * np.sqrt(p * (1 - p))[:, None]
        step = np.linalg.solve(weighted.T @ weighted, a.T @ (y - p))
        x += step
    return x


def leading(a):
    return np.sort(iterative.svds(a, RANK, tol=1e-4, random_state=0)[1])[::-1]


def modes(x):
    u, s, vt = np.linalg.svd(x[:, :-1], full_matrices=False) if x.size < 1e4 else iterative.svds(x[:, :-1], 6, random_state=0)
    image = x[:, 1:] @ (vt[:6].T / s[:6])
    values, vectors = np.linalg.eig(u[:, :6].T @ image)
    return values if np.any(image @ vectors) else None


def low_rank_fit(a, b):
    q, r = dense.qr(a, mode="economic", check_finite=False)
    u, s, vt = np.linalg.svd(q.T @ b, full_matrices=False)
    return s[:RANK] if np.any(dense.solve_triangular(r, u[:, :RANK])) else None


def pivoted(a):
    return np.linalg.norm(dense.qr(a, mode="r", pivoting=True, check_finite=False)[0][RANK:])


@dataclass
class Case:
    """`answer` takes Residua's output folder and report to what the peers return."""
    command: str
    make: Callable
    sizes: list
    peers: dict
    answer: Callable


def output(name):
    return lambda folder, _: np.load(folder / f"{name}.npy")


def value(name):
    return lambda _, report: report["values"][name]


CASES = {
    "tall, column-major": Case("lstsq", lambda m, n: sides(np.asfortranarray(graded(m, n))), [(23, 5), (30011, 211), (150001, 431)], {"dgels": gels}, output("x")),
    "wide": Case("lstsq", lambda m, n: sides(graded(m, n)), [(5, 23), (173, 20011), (401, 90001)], {"dgels": gels}, output("x")),
    "nearly square": Case("lstsq", lambda m, n: sides(graded(m, n)), [(12, 11), (1013, 907), (3203, 2903)], {"dgels": gels}, output("x")),
    "many sides": Case("lstsq", lambda m, n, k: sides(graded(m, n), k), [(23, 5, 9), (10007, 151, 203), (50021, 307, 401)], {"dgels": gels}, output("x")),
    "skewed rows": Case("lstsq", lambda m, n: sides(skewed(m, n)), [(61, 7), (200003, 3001), (2000003, 30011)],
                        {"lsmr": lambda a, b: iterative.lsmr(a, b, atol=1e-15, btol=1e-15, maxiter=9999)[0]}, output("x")),
    "logistic": Case("logistic", lambda m, n: labelled(graded(m, n, 0.5)), [(61, 3), (30011, 61), (150001, 127)], {"NumPy Newton": newton}, output("x")),
    "slow decay": Case(f"svd --rank {RANK}", lambda m, n: (graded(m, n, 0.3),), [(23, 11), (701, 5003), (1901, 18013)],
                       {"ARPACK": leading, "Gram, dsyevr": lambda a: dense.eigh(a @ a.T, subset_by_index=[len(a) - RANK, len(a) - 1])[0][::-1] ** 0.5}, output("s")),
    "sparse svd": Case(f"svd --rank {RANK}", lambda m, n: (skewed(m, n),), [(61, 17), (100003, 20011), (1000003, 200003)], {"ARPACK": leading}, output("s")),
    "crowded top": Case(f"eig --rank {RANK}", lambda n: (definite(n),), [(17,), (1201,), (3803,)],
                        {"ARPACK": lambda a: iterative.eigsh(a, RANK, which="LA", tol=1e-8)[0][::-1],
                         "dsyevr": lambda a: dense.eigh(a, subset_by_index=[len(a) - RANK, len(a) - 1])[0][::-1]}, output("values")),
    "dense system": Case("solve", lambda n: sides(random.standard_normal((n, n))), [(11,), (1009,), (3203,)], {"dgesv": np.linalg.solve}, output("x")),
    "definite, many sides": Case("solve", lambda n, k: sides(definite(n), k), [(11, 3), (1009, 101), (3203, 301)],
                                 {"dposv": lambda a, b: dense.lapack.dposv(a.T, b)[1]}, output("x")),
    "transport": Case("solve", lambda n: sides(transport(n)), [(5,), (211,), (661,)],
                      {"SuperLU": iterative.spsolve, "BiCGStab": lambda a, b: iterative.bicgstab(a, b, rtol=1e-8)[0]}, output("x")),
    "log-determinant": Case("trace --function log", lambda n: (definite(n),), [(11,), (1009,), (3203,)],
                            {"dpotrf": lambda a: 2 * np.log(np.diag(dense.lapack.dpotrf(a.T, clean=0)[0])).sum()}, value("estimate")),
    "variances": Case("diagonal --function inverse", lambda n: (definite(n),), [(11,), (1009,), (3203,)],
                      {"dtrtri": lambda a: (dense.lapack.dtrtri(dense.lapack.dpotrf(a.T)[0])[0] ** 2).sum(axis=1)}, output("diagonal")),
    "leverage": Case("leverage", lambda m, n: (graded(m, n),), [(23, 5), (30011, 101), (150001, 211)],
                     {"dgeqrf": lambda a: (dense.qr(a, mode="economic", check_finite=False)[0] ** 2).sum(axis=1)}, output("scores")),
    "inverse form": Case("inverse-form", lambda m, n: (graded(m, n),), [(61, 3), (30011, 101), (150001, 211)],
                         {"dgeqrf": lambda a: (np.linalg.inv(np.linalg.qr(a, "r")) ** 2).sum()}, value("estimate")),
    "columns": Case(f"columns --rank {RANK}", lambda m, n: (graded(m, n),), [(23, 11), (3001, 401), (10007, 1201)], {"dgeqp3": pivoted}, value("projection_error")),
    "low-rank fit": Case(f"rrr --norm frobenius --rank {RANK}", lambda m, c, d: (graded(m, c), graded(m, d)), [(41, 9, 11), (10007, 101, 211), (50021, 211, 401)],
                         {"dgeqrf, dgesdd": low_rank_fit}, lambda folder, _: np.linalg.norm(np.load(folder / "right.npy"), axis=1)),
    "long series": Case("dmd --rank 6", waves, [(13, 31), (307, 10007), (1009, 30011)], {"SciPy": modes}, output("eigenvalues")),
}


def inputs(folder):
    return sorted(folder.glob("input*"))


def write(folder, arrays):
    for old in inputs(folder):
        old.unlink()
    for k, array in enumerate(arrays):
        if sparse.issparse(array):
            sparse.save_npz(folder / f"input{k}.npz", array, compressed=False)
        else:
            np.save(folder / f"input{k}.npy", array)


def survey(folder, chosen):
    """Cases are the names in CASES, each alone or as NAME:SIZE with SIZE 0, 1 or 2."""
    import contest
    contest.heading("Command", "Case", "Size", "Warm", "Fastest peer", "Faster by", "Cold, ours / peer", "Answers differ by")
    for name, _, only in (each.partition(":") for each in chosen or CASES):
        case = CASES[name]
        for scale in [int(only)] if only else range(3):
            write(folder, case.make(*case.sizes[scale]))
            repeats = [2000, 20, 4][scale]
            command = [contest.ROOT / "residua", *case.command.split(), *inputs(folder), "--json", "--out", folder]
            cold = min(contest.run(command)[1] for _ in range(3 if scale == 0 else 1))
            report = contest.run([*command, "--repeat", repeats])[0]
            warm = min(report["seconds"]["solve"])
            times = {peer: min(contest.run([sys.executable, __file__, name, peer, [200, 4, 2][scale], folder])[0]) for peer in case.peers}
            peer = min(times, key=times.get)
            peer_cold = min(contest.run([sys.executable, __file__, name, peer, 1, folder])[1] for _ in range(3 if scale == 0 else 1))
            ours, theirs = (np.sort(np.ravel(each)) for each in (case.answer(folder, report), np.load(folder / "peer.npy")))
            contest.row(f"`{case.command.split()[0]}`", name, " x ".join(map(str, case.sizes[scale])), contest.duration(warm),
                        f"{peer} {contest.duration(times[peer])}", f"{times[peer] / warm:.2g}x", f"{cold:.2f} / {peer_cold:.2f} s",
                        f"{np.linalg.norm(ours - theirs) / np.linalg.norm(theirs):.0e}")


def time_peer(name, peer, repeats, folder):
    arrays = [sparse.load_npz(file) if file.suffix == ".npz" else np.load(file) for file in inputs(Path(folder))]
    seconds = []
    for _ in range(int(repeats)):
        start = time.perf_counter()
        answer = CASES[name].peers[peer](*arrays)
        seconds.append(time.perf_counter() - start)
    np.save(Path(folder) / "peer.npy", answer)
    print(json.dumps(seconds))


if __name__ == "__main__":
    time_peer(*sys.argv[1:])
