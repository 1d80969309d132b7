title: Online against batch DMD
description: >-
  Batch DMD fits one linear map to the whole series. When the frequencies drift, that map is their average and forecasts
  badly, while the online method forgets old snapshots and follows them. With almost no drift, the batch fit averages
  more noise away and wins.
problem:
  kind: dmd
  x: {generator: snapshots, states: 100, snapshots: 1000, rank: 6, damping: 0, noise: 0.001, seed: trial}
  rank: 6
  hold-out: 10
sweep:
  method:
    - exact
    - {name: online, forgetting: 0.99}
    - {name: online, forgetting: 0.9}
  problem.x.drift: [0.00001, 0.0001, 0.001, 0.01, 0.1]
seeds: 7
plot: {x: problem.x.drift, y: values.forecast_error, title: Forecast of the last ten snapshots, x-label: drift of the frequencies, y-label: relative error}
