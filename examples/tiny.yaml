# A run too small to conclude anything from. It tries out an installation.
deals:
  count: 300
  shard_size: 200
odds:
  atlas_size: 20
one_card:
  rounds: 500
