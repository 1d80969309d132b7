# The Hamilton-Jacobi-Bellman equation of a control problem. At the origin, at time 0, u is 4.5901617.
equation: parabolic
dimension: 100
horizon: 1
sigma: sqrt(2)
nonlinearity: -sumsq_z / 2
terminal: log((1 + sumsq_x) / 2)
