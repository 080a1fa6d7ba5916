# VieSum on subsets of Vietnews, sized for a CPU. docs/viesum.md explains each key.
profile: small
graph: viesum
root: ../..
requires: {gpu: false, disk_gb: 15}
seeds: [777]  # each model trains once for each
evaluation: {resamples: 1000, seed: 777}
folders: {}  # models on disk, by the name that settings use for them
predictions: {}  # these two add other people's systems; see docs/comparing.md
hub_systems: {}

corpora: [vietnews]
systems:
  RND2RND:
    train_articles: 20000
    validation_articles: 300
    vocabulary_size: 6000
    architecture: &small_shape {width: 128, heads: 4, feedforward: 384, encoder_layers: 2, decoder_layers: 2, dropout: 0.0, norm: pre, tie_embeddings: true, max_source_tokens: 128, max_target_tokens: 80}
    training: &small_training
      {batch_size: 384, batch_tokens: 4096, shuffle_pool: 200000, optimizer: muon, learning_rate: 0.005,
       warmup_steps: 100, schedule: linear, max_steps: 1200, validate_every: 200, patience: 10}
  mBERT:
    pretrained: google-bert/bert-base-multilingual-cased
    train_articles: 320
    validation_articles: 16
    max_source_tokens: 96
    max_target_tokens: 64
    training:
      batch_size: 4
      batch_tokens: null
      shuffle_pool: 15000
      optimizer: adam
      adam_betas: [0.9, 0.999]
      adam_epsilon: 1.0e-8
      learning_rate: 1.0e-4
      warmup_steps: 10
      schedule: linear
      label_smoothing: 0.0
      max_gradient_norm: 1.0
      max_steps: 80
      validate_every: 20
      patience: 3
      keep: last
      precision: auto
      checkpoint_seconds: 300
  Ringkas:
    train_articles: 30000
    validation_articles: 1000
    selector: {width: 32}
    beam: 4
    writer:
      vocabulary_size: 16000
      validation_articles: 300
      architecture: {<<: *small_shape, pointer: {translations: 1, free_tokens: 1024}}
      training: {<<: *small_training, max_steps: 2000, validate_every: 400}
test: {beam: 4, articles: {RND2RND: 2000, mBERT: 100}}

# Each pair is [the systems said to be better, the others].
claims:
  decoder:
    statement: A pretrained decoder matters
    corpora: [vietnews, wikilingua]
    pairs: [[PhoBERT2PhoBERT, PhoBERT2RND]]
  encoder:
    statement: A pretrained encoder alone barely helps
    corpora: [vietnews, wikilingua]
    pairs: [[PhoBERT2RND, RND2RND]]
    at_most: 0.01
  news:
    statement: PhoBERT leads on news
    corpora: [vietnews]
    pairs: [[PhoBERT2PhoBERT, [RND2RND, PhoBERT2RND, ViBERT2ViBERT, mBERT, mBART, mT5]]]
    every_pair: true
  guides:
    statement: mT5 and mBART lead on WikiLingua
    corpora: [wikilingua]
    pairs: [[[mT5, mBART], [RND2RND, PhoBERT2RND, ViBERT2ViBERT, PhoBERT2PhoBERT, mBERT]]]
    every_pair: true
