# VieSum with the paper's corpora and systems. docs/viesum.md explains each key.
profile: paper
graph: viesum
root: ../..
requires: {gpu: true, disk_gb: 200}
seeds: [777]  # each model trains once for each
evaluation: {resamples: 1000, seed: 777}
folders: {}  # models on disk, by the name that settings use for them
predictions: {}  # these two add other people's systems; see docs/comparing.md
hub_systems: {}

corpora: [vietnews, wikilingua]
systems:
  RND2RND:
    vocabulary_size: 32000
    architecture: &base_shape {width: 512, heads: 8, feedforward: 2048, encoder_layers: 6, decoder_layers: 6, dropout: 0.1, norm: pre, tie_embeddings: true, max_source_tokens: 512, max_target_tokens: 128}
    training: &base_training
      {batch_size: 64, shuffle_pool: 15000, optimizer: adam, adam_epsilon: 1.0e-8, learning_rate: 7.0e-4,
       warmup_steps: 4000, schedule: inverse_sqrt, label_smoothing: 0.1, max_gradient_norm: 1.0,
       max_steps: 60000, validate_every: 1000, patience: 5, checkpoint_seconds: 300}
  PhoBERT2RND:
    <<: &tuned {validation_articles: 2000, max_source_tokens: 512, max_target_tokens: 128}
    training: &tuning
      {batch_size: 32, slice_tokens: 5120, shuffle_pool: 15000, optimizer: adam, adam_betas: [0.9, 0.999],
       adam_epsilon: 1.0e-8, learning_rate: 5.0e-5, warmup_steps: 1000, schedule: linear,
       max_gradient_norm: 1.0, max_steps: 33000, validate_every: 1000, patience: 3, checkpoint_seconds: 900}
    pretrained: vinai/phobert-base
    decoder: random
  ViBERT2ViBERT: {<<: *tuned, pretrained: FPTAI/vibert-base-cased, training: {<<: *tuning}}
  PhoBERT2PhoBERT: {<<: *tuned, pretrained: vinai/phobert-base, training: {<<: *tuning}}
  mBERT: {<<: *tuned, pretrained: google-bert/bert-base-multilingual-cased, training: {<<: *tuning}}
  mBART: {<<: *tuned, pretrained: facebook/mbart-large-cc25, gradient_checkpointing: true, training: {<<: *tuning, slice_tokens: 1280, learning_rate: 3.0e-5}}
  mT5: {<<: *tuned, pretrained: google/mt5-base, gradient_checkpointing: true, training: {<<: *tuning, slice_tokens: 1280, learning_rate: 3.0e-4}}
  Ringkas:
    validation_articles: 2000
    selector: {width: 32}
    beam: 4
    writer:
      vocabulary_size: 32000
      validation_articles: 2000
      architecture: {<<: *base_shape, max_source_tokens: 320, pointer: {translations: 1, free_tokens: 4096}}
      training: {<<: *base_training}
test: {beam: 4, articles: {}}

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
