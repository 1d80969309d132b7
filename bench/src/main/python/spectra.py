"""Leading singular triplets and eigenpairs beside ARPACK, PROPACK and scikit-learn. Residuals are recomputed here."""
import numpy as np
import scipy.linalg
import scipy.sparse

import contest

SVD = ["20000x4000:50"]
EIG = ["graph1000000:10", "dense8000:20"]
REPEATS = 8


def orthonormal(rows, cols, seed):
    return scipy.linalg.qr(np.random.default_rng(seed).standard_normal((rows, cols)), mode="economic")[0]


def harmonic(rows, cols):
    """Singular values 1, 1/2, 1/3 and so on, with random vectors."""
    order = min(rows, cols)
    return np.ascontiguousarray((orthonormal(rows, order, 1) / np.arange(1, order + 1)) @ orthonormal(cols, order, 2).T)


def symmetric_harmonic(order):
    q = orthonormal(order, order, 1)
    a = (q / np.arange(1, order + 1)) @ q.T
    return (a + a.T) / 2


def power_law_graph(nodes, degree=10, exponent=2.5):
    """Chung and Lu's model, with the nodes in random order."""
    random = np.random.default_rng(1)
    weights = random.permutation(np.arange(1, nodes + 1) ** (-1 / (exponent - 1)))
    ends = random.choice(nodes, (2, nodes * degree // 2), p=weights / weights.sum()).astype(np.int32)
    ends = ends[:, ends[0] != ends[1]]
    a = scipy.sparse.coo_array((np.ones(ends.shape[1]), tuple(ends)), (nodes, nodes)).tocsr()
    return (a + a.T).sign()


def triplet_error(a, vt):
    """The largest residual of the best triplets that have these right vectors, over the largest value."""
    u, values, turn = np.linalg.svd(a @ vt.T, full_matrices=False)
    return np.linalg.norm(a.T @ u - (turn @ vt).T * values, axis=0).max() / values[0]


def pair_error(a, vectors):
    images = a @ vectors
    values = np.sum(vectors * images, axis=0)
    return np.linalg.norm(images - vectors * values, axis=0).max() / np.abs(values).max()


def heading():
    contest.heading("Problem", "Solver", "Warm", "Residua is faster by", "Cold command", "Peak memory", "Residual")


def svd(folder, cases):
    """Cases are ROWSxCOLS:RANK. The last comparison asks Residua for just the residual that scikit-learn reaches."""
    heading()
    for case in cases or SVD:
        shape, rank = case.split(":")
        a = harmonic(*map(int, shape.split("x")))
        file, label = contest.save(folder, a), f"svd, {a.shape[0]} x {a.shape[1]}, rank {rank}"
        command = ["svd", file, "--rank", rank]

        def error(vt):
            return triplet_error(a, vt)

        contest.standings(label, contest.command_line(REPEATS, "vt", *command),
                          {name: contest.native(name, 3, file, rank) for name in ["svds-arpack", "svds-propack"]}, error)
        rough = contest.native("randomized_svd", 3, file, rank)
        contest.standings(f"{label}, rough", contest.command_line(REPEATS, "vt", *command, "--tol", error(rough.answer)),
                          {"randomized_svd": rough}, error)


def eig(folder, cases):
    """Cases are graphNODES:RANK or denseORDER:RANK."""
    heading()
    for case in cases or EIG:
        kind, (order, rank) = case[:5], case[5:].split(":")
        a = {"graph": power_law_graph, "dense": symmetric_harmonic}[kind](int(order))
        file = contest.save(folder, a)
        contest.standings(f"eig, {kind} of order {order}, rank {rank}",
                          contest.command_line(REPEATS, "vectors", "eig", file, "--rank", rank),
                          {"eigsh": contest.native("eigsh", 3, file, rank)}, lambda vectors: pair_error(a, vectors))
