title: Block detectors for block-Jacobi
description: >-
  The matrix has strongly coupled diagonal blocks of varying size. Detectors that find them need far fewer iterations
  than uniform blocks. Once the rows are shuffled, only clustering can still find them.
problem:
  kind: solve
  a: {generator: blocks, order: 10000, seed: trial}
  b: {table: b}
method: {name: cg, preconditioner: block-jacobi}
sweep:
  rows:
    - {label: in order, problem.a.shuffle: false}
    - {label: shuffled, problem.a.shuffle: true}
  method.preconditioner.blocks: [uniform, supervariable, segmentation, cnn, clustering]
seeds: 5
plot: {y: passes, title: Work of conjugate gradients, x-label: detector, y-label: products with A}
