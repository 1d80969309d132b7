title: The rate of EPSI against the size of its sketch
description: >-
  EPSI corrects an eigenvector with the inverse of a shifted Nystrom approximation. The more of the spectrum the sketch
  holds, the more each iteration gains.
problem:
  kind: eig
  a: {generator: symmetric, order: 1000, spectrum: geometric, condition: 1e12}
  rank: 1
truth: {of: eigenvalues, table: values}
method: epsi
tol: 1e-10
sweep:
  method.size: [10, 20, 40, 80, 160, 320]
seeds: 5
plot: {x: method.size, y: passes, title: Products with A against the size of the sketch, x-label: columns of the sketch}
