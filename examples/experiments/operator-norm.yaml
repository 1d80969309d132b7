title: Reduced-rank regression in the operator and Frobenius norms
description: >-
  The classical solution minimises the Frobenius norm of AX - B. On this problem it leaves an operator norm of 1.41 at
  rank 5, where 1.05 is possible. The two agree again once the rank is large enough for both aims.
problem:
  kind: rrr
  a: {generator: rrr-trap, rows: 800, features: 120, targets: 200, rank: 5}
  b: {table: b}
sweep:
  problem.norm: [frobenius, operator]
  problem.rank: [3, 4, 5, 6, 7, 8, 9, 10, 11]
plot:
  - {x: problem.rank, y: values.operator_error, x-scale: linear, y-scale: linear, title: Operator norm of the residual, x-label: rank of X}
  - {x: problem.rank, y: values.frobenius_error, x-scale: linear, y-scale: linear, title: Frobenius norm of the residual, x-label: rank of X}
