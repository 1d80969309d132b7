# Poisson's equation in the unit cube.
equation: poisson
dimension: 3
source: 4 * sin(2 * sum_x / sqrt(d)) - 2
boundary: sin(2 * sum_x / sqrt(d)) + sumsq_x / d
domain: {box: [0, 1]}
solution: sin(2 * sum_x / sqrt(d)) + sumsq_x / d
