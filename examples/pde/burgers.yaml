# A viscous Burgers equation, whose nonlinearity depends on the gradient.
equation: parabolic
dimension: 20
horizon: 0.5
drift: -1 / d - 0.25^2 / 2
sigma: 0.25
nonlinearity: 0.25 * u * sum_z
terminal: 1 / (1 + exp(-t - sum_x))
domain: {box: [-0.5, 0.5]}
solution: 1 / (1 + exp(-t - sum_x))
