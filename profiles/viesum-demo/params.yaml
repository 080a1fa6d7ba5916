# VieSum on synthetic text, with tiny models. docs/viesum.md explains each key.
profile: demo
graph: viesum
root: ../..
requires: {gpu: false, disk_gb: 0.2}
seeds: [777]  # each model trains once for each
evaluation: {resamples: 1000, seed: 777}
folders: {}  # models on disk, by the name that settings use for them
predictions: {}  # these two add other people's systems; see docs/comparing.md
hub_systems: {}

corpora: [synthetic]
systems:
  RND2RND:
    vocabulary_size: 900
    architecture: &tiny_shape {width: 48, heads: 3, feedforward: 96, encoder_layers: 1, decoder_layers: 1, dropout: 0.0, norm: pre, tie_embeddings: true, max_source_tokens: 64, max_target_tokens: 32}
    training:
      <<: &training
        {batch_size: 32, shuffle_pool: 1000, optimizer: muon, learning_rate: 0.02, warmup_steps: 30,
         schedule: linear, max_steps: 150, validate_every: 50, patience: 5, precision: fp32}
  tiny_roberta2rnd:
    <<: &tiny {max_source_tokens: 48, max_target_tokens: 24}
    stand_in: {family: roberta, instead_of: PhoBERT2RND}
    decoder: random
    training: &tiny_tuning {<<: *training, optimizer: adam, learning_rate: 0.005, max_steps: 200}
  tiny_bert2bert_a: {<<: *tiny, stand_in: {family: bert, instead_of: ViBERT2ViBERT}, training: {<<: *tiny_tuning}}
  tiny_roberta2roberta: {<<: *tiny, stand_in: {family: roberta, instead_of: PhoBERT2PhoBERT}, training: {<<: *tiny_tuning}}
  tiny_bert2bert_b: {<<: *tiny, stand_in: {family: bert, instead_of: mBERT}, training: {<<: *tiny_tuning}}
  tiny_bart: {<<: *tiny, stand_in: {family: mbart, instead_of: mBART}, training: {<<: *tiny_tuning}}
  tiny_t5: {<<: *tiny, stand_in: {family: mt5, instead_of: mT5}, training: {<<: *tiny_tuning}}
  Ringkas:
    selector: {width: 16}
    beam: 2
    writer:
      vocabulary_size: 900
      architecture: {<<: *tiny_shape, pointer: {translations: 1, free_tokens: 64}}
      training: {<<: *training}
test: {beam: 2, articles: {}}
claims: {}  # synthetic text can test none
