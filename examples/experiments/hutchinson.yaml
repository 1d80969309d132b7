title: Hutchinson against Hutch++
description: >-
  Hutchinson's error falls as the square root of the number of products. Hutch++ and XTrace first take the trace of a
  low-rank model exactly and sample only the rest, which on a decaying spectrum gives a steeper slope.
problem:
  kind: trace
  a: {generator: symmetric, order: 1500, spectrum: polynomial, exponent: 1.5}
truth: {of: estimate, value: 2.5607441759312763} # the sum of k^-1.5 up to 1500
sweep:
  method: [hutchinson, hutch++, xtrace]
  problem.products: [24, 48, 96, 192, 384]
seeds: 20
plot: {x: problem.products, average: rms, title: Error against work, x-label: products with A, y-label: relative error of the trace}
