"""Hutch++ in NumPy and SciPy: `trace_peers.py FILE POWER PRODUCTS SEEDS` prints the estimates and seconds as JSON."""
import json
import sys
import time

import numpy as np
import scipy.linalg

from peers import load


def power(a, exponent, block):
    for _ in range(exponent):
        block = a @ block
    return block


def forms(a, exponent, block):
    """The sum of z'A^p z over the columns. A is symmetric, so half the products do."""
    half = power(a, exponent // 2, block)
    return np.vdot(half, power(a, exponent % 2, half))


def orthonormal(block):
    """Cholesky QR twice, which is several times quicker than Householder QR on a tall block, or that if it fails."""
    try:
        for _ in range(2):
            block = block @ np.linalg.inv(np.linalg.cholesky(block.T @ block).T)
        return block
    except np.linalg.LinAlgError:
        return np.ascontiguousarray(scipy.linalg.qr(block, mode="economic", check_finite=False)[0])


def hutch_plus_plus(a, exponent, products, random):
    rank = products // (exponent + 2 * ((exponent + 1) // 2))

    def signs():
        return (2 * random.integers(0, 2, (a.shape[0], rank), dtype=np.int8) - 1).astype(float)

    basis = orthonormal(power(a, exponent, signs()))
    probes = signs()
    probes -= basis @ (basis.T @ probes)
    return forms(a, exponent, basis) + forms(a, exponent, probes) / rank


def main(file, exponent, products, seeds):
    a, estimates, seconds = load(file), [], []
    for seed in range(int(seeds)):
        start = time.perf_counter()
        estimates.append(float(hutch_plus_plus(a, int(exponent), int(products), np.random.default_rng(seed))))
        seconds.append(time.perf_counter() - start)
    print(json.dumps({"estimates": estimates, "seconds": seconds}))


if __name__ == "__main__":
    main(*sys.argv[1:])
