title: Correcting a PDE surrogate at inference time
description: >-
  A small random-feature surrogate of Burgers' equation in 20 dimensions is trained once and is then only as good as it is.
  Simulating its defect keeps lowering the error as samples are added, and stays below plain simulation of the equation.
problem:
  kind: pde
  problem: ../pde/burgers.yaml
  points: {generator: points, count: 64, dimension: 20, low: -0.5, high: 0.5, horizon: 0.5}
method: {surrogate: {name: random-features, features: 100, points: 2048, steps: 4}}
sweep:
  method: [surrogate, simulation, scasml]
  problem.samples: [200, 1000, 5000, 25000]
seeds: 3
warm-up: 0
plot: {x: problem.samples, y: values.relative_error, title: Error against simulation, x-label: samples for each point, y-label: relative error of u}
