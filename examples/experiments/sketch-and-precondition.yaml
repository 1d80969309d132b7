title: Sketch-and-solve against sketch-and-precondition
description: >-
  Both methods factor the same sketch of a least-squares problem. Taking the sketch's answer leaves an error that falls
  only as the square root of its size. Using the sketch as a preconditioner reaches rounding level at any size, and a
  larger sketch only saves passes over the data.
problem:
  kind: lstsq
  a: {generator: least-squares, rows: 40000, cols: 50, condition: 100, residual: 0.1}
  b: {table: b}
truth: {of: x, table: x}
sweep:
  method: [sketch-and-solve, spir]
  method.size: [200, 400, 800, 1600, 3200, 6400]
seeds: 7
plot:
  - {x: method.size, title: Error against the size of the sketch, x-label: rows of the sketch, y-label: relative error of x}
  - {x: method.size, y: passes, title: Cost against the size of the sketch, x-label: rows of the sketch, y-label: passes over A}
