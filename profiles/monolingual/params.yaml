# Your own articles, with summaries in the same language. docs/settings.md explains each key.
profile: monolingual
graph: monolingual
root: ../..
requires: {gpu: false, disk_gb: 0.5}
seeds: [777]  # each model trains once for each
evaluation: {resamples: 1000, seed: 777}
folders: {}  # models on disk, by the name that settings use for them
predictions: {}  # these two add other people's systems; see docs/comparing.md
hub_systems: {}

corpus:
  path: corpus  # a .xlsx, .csv, .json or .jsonl file, or a folder of them
  language: id  # or vi, or en
  document: document
  summary: summary
  id: id
  split: [70, 10, 10, 10]  # train, validation, gate, test

gate: {margin: 0.005, min_articles: 50}  # see docs/retraining.md
selector: {width: 32}
