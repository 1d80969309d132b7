# Diffusion with a reaction term that vanishes on an oscillating solution.
equation: parabolic
dimension: 100
horizon: 1
sigma: 1
nonlinearity: min(1, (u - 1.6 - sin(0.1 * sum_x) * exp(0.005 * d * (t - 1)))^2)
terminal: 1.6 + sin(0.1 * sum_x)
domain: {ball: 1}
solution: 1.6 + sin(0.1 * sum_x) * exp(0.005 * d * (t - 1))
