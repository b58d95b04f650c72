# A run too small to conclude anything from. It tries out an installation.
deals:
  count: 300
  shard_size: 200
one_card:
  rounds: 500
