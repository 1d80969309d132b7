title: Inversion bias and LESS
description: >-
  The inverse of a sketched Gram matrix is too large on average, so an average over sketches stalls at a wrong value.
  Rescaling removes the bias of a Gaussian sketch, and nearly all that of the sparse LESS sketch. It does not repair
  sampling by leverage.
problem:
  kind: inverse-form
  a: {generator: dense, rows: 1000, cols: 16, condition: 1, coherence: 0.3}
truth: {of: estimate, value: 16} # The columns are orthonormal, so tr (A'A)^-1 is their number.
method: {size: 48}
sweep:
  method:
    - {label: "gaussian, uncorrected", sketch: gaussian, correct: false}
    - {sketch: gaussian, label: gaussian}
    - {sketch: less, label: less}
    - {sketch: leverage, label: leverage}
  method.samples: [4, 16, 64, 256, 1024]
seeds: 8
warm-up: 0
plot: {x: method.samples, average: rms, title: Error of the average, x-label: sketches averaged, y-label: "relative error of tr (A'A)^-1"}
