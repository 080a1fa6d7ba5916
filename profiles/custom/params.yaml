# Your own articles, for English or Indonesian into Indonesian. docs/settings.md explains each key.
profile: custom
graph: custom
root: ../..
requires: {gpu: false, disk_gb: 5}
seeds: [777]  # each model trains once for each
evaluation: {resamples: 1000, seed: 777}
folders: {}  # models on disk, by the name that settings use for them
predictions: {}  # these two add other people's systems; see docs/comparing.md
hub_systems: {}

corpus:
  path: corpus  # a .xlsx, .csv, .json or .jsonl file, or a folder of them
  language: id  # of the documents, id or en; the summaries are Indonesian
  document: document
  summary: summary
  id: id
  split: [70, 10, 10, 10]  # train, validation, gate, test

gate: {margin: 0.005, min_articles: 50}  # see docs/retraining.md

data:
  articles: custom
  parallel: [bppt, smeru, ausaid, bbc, globalvoices, gareng, alt]  # not muse, nor TED's iwslt17: non-commercial
translator:
  backend: hub
  hub: {to_en: Helsinki-NLP/opus-mt-id-en, to_id: Helsinki-NLP/opus-mt-en-id}
  folder: null  # a key of `folders`
  trained:
    vocabulary_size: 64000
    seed: 777
    encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
    corpus_repeats: {alt: 3, bppt: 2, globalvoices: 2, gareng: 2}
    indonesian_repeats: 2
    architecture:
      {width: 192, heads: 4, feedforward: 640, encoder_layers: 3, decoder_layers: 2, dropout: 0.1,
       norm: pre, tie_embeddings: true, max_source_tokens: 100, max_target_tokens: 130,
       pointer: {translations: 6, free_tokens: 2048}}
    training:
      {batch_size: 384, batch_tokens: 5400, shuffle_pool: 60000, optimizer: muon, adam_epsilon: 3.0e-5,
       learning_rate: 0.004, warmup_steps: 100, schedule: linear, max_steps: 6000, validate_every: 500,
       patience: 10, keep: last}
spending: {cap_usd: null, usd_per_million_characters: 20}  # for `backend: google`
round_trip: {beam: 1, sample: 100, min_bleu: null}
ringkas:
  beam: 4
  selector: {width: 32}
  adaptation: null
