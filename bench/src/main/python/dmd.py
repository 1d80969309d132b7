"""Dynamic mode decomposition beside NumPy, in batch and a step at a time. Eigenvalues are held to the planted ones."""
import sys

import numpy as np

import contest

BATCH = ["100000x500:20"]
ONLINE = ["5000x500:8"]
STREAM = 10000
PEERS = {"svd": "NumPy, SVD", "gram": "NumPy, Gram matrix"}


def angles(rank):
    return 2.6 / rank * np.arange(1, rank // 2 + 1)


def waves(length, count, rank):
    """Rotations of falling strength, under noise of 0.01."""
    random = np.random.default_rng(1)
    clocks = np.exp(1j * np.outer(angles(rank), np.arange(count))) / np.arange(1, rank // 2 + 1)[:, None]
    x = random.standard_normal((length, rank)) @ np.vstack([clocks.real, clocks.imag])
    x += 1e-2 * random.standard_normal(x.shape)
    return x


def error(eigenvalues, rank):
    return np.abs(np.exp(1j * angles(rank))[:, None] - eigenvalues).min(axis=1).max()


def parse(case):
    shape, rank = case.split(":")
    return *map(int, shape.split("x")), int(rank)


def ours(file, rank, *options):
    return contest.command_line(6, "eigenvalues", "dmd", file, "--rank", rank, *options)


def numpy(file, rank):
    def entry(job):
        return contest.enter(lambda count, answer: [sys.executable, contest.HERE / "dmd_peers.py", job, count, answer, file, rank], 3)

    return {name: entry(job) for job, name in PEERS.items()}


def batch(folder, cases):
    """Cases are LENGTHxSNAPSHOTS:RANK, with an even rank."""
    contest.heading("Problem", "Solver", "Warm", "Residua is faster by", "Cold command", "Peak memory", "Eigenvalue error")
    for length, count, rank in map(parse, cases or BATCH):
        file = contest.save(folder, waves(length, count, rank))
        peers = numpy(file, rank)
        for method in ["exact", "randomized"]:
            contest.standings(f"dmd, {length} x {count}, rank {rank}, {method}", ours(file, rank, "--method", method), peers,
                              lambda eigenvalues: error(eigenvalues, rank))


def online(folder, cases):
    """The same cases: one step, with its share of the final measuring pass, against refitting that many snapshots."""
    contest.heading("Problem", "Solver", "Warm", "A step is faster by", "Eigenvalue error")
    for length, count, rank in map(parse, cases or ONLINE):
        x = waves(length, STREAM, rank)
        stream = ours(contest.save(folder, np.ascontiguousarray(x.T)), rank, "--method", "online", "--snapshots", "rows")
        step = stream.warm / STREAM
        contest.row(f"dmd, length {length}, rank {rank}", "an online step", contest.duration(step), "",
                    f"{error(stream.answer, rank):.0e}")
        file = contest.save(folder, np.ascontiguousarray(x[:, -count:]))
        for name, entry in {"Residua": ours(file, rank), **numpy(file, rank)}.items():
            contest.row("", f"refitting {count} snapshots: {name}", contest.duration(entry.warm), f"{entry.warm / step:.0f}x",
                        f"{error(entry.answer, rank):.0e}")
