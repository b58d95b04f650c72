# `oddtrick run --slurm`. Each rule states its own memory and time. See docs/scale.md.
executor: slurm
jobs: 100
latency-wait: 60
# A job that ran out of time is tried again with more.
retries: 2
