# Linear convection and diffusion.
equation: parabolic
dimension: 10
horizon: 0.5
drift: -1 / d
sigma: sqrt(2)
terminal: sum_x + t
domain: {box: [-0.5, 0.5]}
solution: sum_x + t
