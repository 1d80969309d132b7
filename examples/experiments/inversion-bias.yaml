title: Inversion bias and LESS
description: >-
  The inverse of a sketched Gram matrix is too large on average, so an average over sketches stalls at a wrong value.
  Rescaling removes the bias of a Gaussian sketch, and nearly all that of the sparse LESS sketch. It does not repair
  CountSketch, in which the few heavy rows of this matrix collide.
problem:
  kind: inverse-form
  a: {generator: dense, rows: 1000, cols: 16, condition: 1, coherence: 0.9}
truth: {of: estimate, value: 16} # The columns are orthonormal, so tr (A'A)^-1 is their number.
method: {name: average, size: 80}
sweep:
  method:
    - {label: "gaussian, uncorrected", sketch: gaussian, correct: false}
    - {sketch: gaussian, label: gaussian}
    - {sketch: less, label: less}
    - {sketch: count-sketch, label: count-sketch}
  method.samples: [8, 32, 128, 512]
seeds: 8
warm-up: 0
plot: {x: method.samples, average: rms, title: Error of the average, x-label: sketches averaged, y-label: "relative error of tr (A'A)^-1"}
