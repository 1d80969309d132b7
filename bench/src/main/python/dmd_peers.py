"""Exact DMD in NumPy, with the command line of peers.py. Each job finds the eigenvalues, modes and amplitudes."""
import sys

import numpy as np

import peers


def by_svd(before, rank):
    u, values, vt = np.linalg.svd(before, full_matrices=False)
    return u[:, :rank], values[:rank], vt[:rank].T


def by_gram(before, rank):
    """The method of snapshots, which loses the singular values below 1e-8 of the largest."""
    squares, v = np.linalg.eigh(before.T @ before)
    values, v = np.sqrt(squares[::-1][:rank]), np.ascontiguousarray(v[:, ::-1][:, :rank])
    return before @ v / values, values, v


def exact(truncate):
    def job(file, rank):
        x = np.asfortranarray(np.load(file))

        def decompose():
            u, values, v = truncate(x[:, :-1], int(rank))
            image = x[:, 1:] @ v / values
            eigenvalues, vectors = np.linalg.eig(u.T @ image)
            modes = image @ vectors
            np.linalg.solve(modes.conj().T @ modes, modes.conj().T @ x[:, 0])
            return eigenvalues

        return lambda: decompose

    return job


if __name__ == "__main__":
    peers.JOBS.update(svd=exact(by_svd), gram=exact(by_gram))
    peers.main(*sys.argv[1:])
