# A run too small to conclude anything from. It tries out an installation.
deals:
  count: 300
  shard_size: 200
table_play:
  deals: 120
odds:
  atlas_size: 20
  layouts: 10
equilibrium:
  game: {top_level: 2, types: {hcp: [12]}}
  paper_iterations: 0
self_play:
  effort: trial
one_card:
  rounds: 500
oh_hell:
  games: 5
