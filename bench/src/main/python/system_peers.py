"""The native peers for square systems, under the contract of peers.py. Set-up of a preconditioner is timed."""
import sys

import scipy.sparse
import scipy.sparse.linalg

import peers

MOST_STEPS = 50000


def petsc(preconditioner):
    def job(a_file, b_file):
        from petsc4py import PETSc
        a, b = peers.load(a_file).tocsr(), peers.load(b_file)
        right = PETSc.Vec().createWithArray(b)

        def prepare():
            matrix = PETSc.Mat().createAIJ(a.shape, csr=(a.indptr, a.indices, a.data))
            matrix.setOption(PETSc.Mat.Option.SPD, True)

            def solve():
                solver = PETSc.KSP().create()
                solver.setOperators(matrix)
                solver.setType("cg")
                solver.getPC().setType(preconditioner)
                solver.setNormType(PETSc.KSP.NormType.UNPRECONDITIONED)
                solver.setTolerances(rtol=peers.TOLERANCE, max_it=MOST_STEPS)
                x = right.duplicate()
                solver.solve(right, x)
                return x.getArray().copy()
            return solve
        return prepare
    return job


def cg(scaled):
    def job(a_file, b_file):
        a, b = peers.load(a_file).tocsr(), peers.load(b_file)

        def solve():
            inverse = None
            if scaled:
                weights = 1 / a.diagonal()
                inverse = scipy.sparse.linalg.LinearOperator(a.shape, lambda r: weights * r, dtype=float)
            return scipy.sparse.linalg.cg(a, b, rtol=peers.TOLERANCE, maxiter=MOST_STEPS, M=inverse)[0]
        return lambda: solve
    return job


def spilu_gmres(a_file, b_file):
    a, b = peers.load(a_file).tocsr(), peers.load(b_file)
    columns = a.tocsc()

    def solve():
        try:
            factors = scipy.sparse.linalg.spilu(columns)
        except RuntimeError:  # A singular factor: the zero answer marks the peer as failed.
            return 0 * b
        inverse = scipy.sparse.linalg.LinearOperator(a.shape, factors.solve, dtype=float)
        return scipy.sparse.linalg.gmres(a, b, rtol=peers.TOLERANCE, restart=50, maxiter=20, M=inverse)[0]
    return lambda: solve


if __name__ == "__main__":
    peers.JOBS.update({f"petsc-{name}": petsc(name) for name in ["jacobi", "icc", "gamg"]})
    peers.JOBS.update({"cg": cg(False), "cg-jacobi": cg(True), "spilu-gmres": spilu_gmres})
    peers.main(*sys.argv[1:])
