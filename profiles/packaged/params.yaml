# The selectors that the package carries. `make packaged` remakes them.
profile: packaged
graph: packaged
root: ../..
requires: {gpu: false, disk_gb: 1}
seeds: [777]
evaluation: {resamples: 1000, seed: 777}
folders: {}

selector: {width: 32}
vietnews_articles: [30000, 1000, 3000]  # train, validation, test
