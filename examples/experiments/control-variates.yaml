title: Control variates and rare events
description: >-
  For a smooth integrand, a regression whose residual is sampled beats the square-root rate of Monte Carlo by far. For a
  spike, whose cube has infinite variance, rare points carry the integral and the rate is poor with or without a model.
problem: {kind: integrate, dimension: 1, power: 3}
truth: {of: estimate}
sweep:
  integrand:
    - {label: smooth, problem.formula: exp(x1), truth.value: 6.361845641062556} # (e^3 - 1) / 3
    - {label: spike, problem.formula: x1^-0.25, truth.value: 4}
  method:
    - monte-carlo
    - {name: control-variate, regressor: piecewise-polynomial, label: control-variate}
    - truncated
  problem.samples: [256, 1024, 4096, 16384]
seeds: 30
plot: {x: problem.samples, title: Error against samples, x-label: evaluations of f, y-label: relative error of the integral}
