# Where the flows run stages. docs/operations.md explains each key. No result depends on them.
gpus: null  # such as [0, 1]; null for all
jobs_per_gpu: 1
threads: null  # for each stage; null for one, or for all where a stage runs alone
retries: 1
cluster: null  # a Dask scheduler's address
