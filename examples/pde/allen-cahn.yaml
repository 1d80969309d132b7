# The Allen-Cahn equation. At the origin, at time 0, u is 0.052781.
equation: parabolic
dimension: 100
horizon: 0.3
sigma: sqrt(2)
nonlinearity: u - u^3
terminal: 1 / (2 + 0.4 * sumsq_x)
