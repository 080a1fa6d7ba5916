# The study on IndoSum's development files, sized for a CPU. docs/settings.md explains each key.
profile: small
graph: study
root: ../..
requires: {gpu: false, disk_gb: 2}
seeds: [777]  # each model trains once for each
evaluation: {resamples: 1000, seed: 777}
folders: {}  # models on disk, by the name that settings use for them
predictions: {}  # these two add other people's systems; see docs/comparing.md
hub_systems:
  BART: {model: facebook/bart-large-cnn, writes: en, test_articles: 60}

# One `train@<name>` and one `evaluate@<name>` stage each.
models:
  VCLS: {data: articles, vocabulary: articles, source: document_eng, target: summary_ina}
  MCLS: {data: articles, vocabulary: articles, source: document_eng, target: summary_ina, second_target: summary_eng}
  VCLS_T: {data: articles, vocabulary: articles, source: document_eng, target: summary_ina, truncation: head_tail}
  MCLS_T: {data: articles, vocabulary: articles, source: document_eng, target: summary_ina, second_target: summary_eng, truncation: head_tail}
  MWE_VCLS: {data: articles, vocabulary: aligned, source: document_eng, target: summary_ina}
  MWE_MCLS: {data: articles, vocabulary: aligned, source: document_eng, target: summary_ina, second_target: summary_eng}
  MWE_VCLS_T: {data: articles, vocabulary: aligned, source: document_eng, target: summary_ina, truncation: head_tail}
  MWE_MCLS_T: {data: articles, vocabulary: aligned, source: document_eng, target: summary_ina, second_target: summary_eng, truncation: head_tail}
  SumINA: {data: articles, vocabulary: articles, source: document_ina, target: summary_ina}
  SumENG: {data: articles, vocabulary: articles, source: document_eng, target: summary_eng}
  Tran: {data: sentences, vocabulary: sentences, source: sentence_eng, target: sentence_ina}
variants: {}  # models that bring code of their own; see docs/variants.md
pipelines:
  PipeTS: {first: Tran, then: SumINA}
  PipeST: {first: SumENG, then: Tran}
  PipeTS_RT: {first: translator, then: SumINA}  # these two are not in the paper
  PipeST_RT: {first: SumENG, then: translator}
warm_starts:  # end-to-end models that start from the translator's weights
  MCLS_warm: {second_target: summary_eng}

data:
  articles: indosum_dev
  parallel: [bppt, smeru, ausaid, globalvoices, gareng, iwslt17, alt, muse]
  sentence_split: [15373, 3845, 4806]
  seed: 777
translator:
  backend: trained
  trained:
    vocabulary_size: 64000
    seed: 777
    encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
    corpus_repeats: {alt: 3, bppt: 2, globalvoices: 2, gareng: 2, iwslt17: 2}
    indonesian_repeats: 2
    architecture:
      <<: &translator_shape
        width: 192
        heads: 4
        feedforward: 640
        encoder_layers: 3
        decoder_layers: 2
        dropout: 0.1
        norm: pre
        tie_embeddings: true
        max_source_tokens: 100
        max_target_tokens: 130
      pointer: {translations: 6, free_tokens: 2048}
    training: &translator_training
      batch_size: 384
      batch_tokens: 5400
      shuffle_pool: 60000
      optimizer: muon
      adam_betas: [0.9, 0.98]
      adam_epsilon: 3.0e-5  # large, so that one sentence does not undo a rare word's vector
      learning_rate: 0.004
      warmup_steps: 100
      schedule: linear
      label_smoothing: 0.0
      max_steps: 6000
      validate_every: 500
      patience: 10
      keep: last
      precision: auto
      checkpoint_seconds: 120
spending: {cap_usd: null, usd_per_million_characters: 20}  # for `backend: google`
round_trip: {beam: 4, sample: 200, min_bleu: null}
ringkas:
  beam: 4
  selector: {width: 32}
  adaptation:
    parallel_pairs: 20000
    training: {<<: *translator_training, learning_rate: 0.003, max_steps: 800, warmup_steps: 30, validate_every: 400}
warm_start:
  max_source_tokens: 160
  max_target_tokens: 122
  training: {<<: *translator_training, batch_tokens: 3072, learning_rate: 0.002, max_steps: 200, warmup_steps: 20, validate_every: 100}
tokenizers: {english: 3072, indonesian: 3072, joint: true}
vectors: {source: trained, dimension: 128, seed: 777}
architecture:
  width: 128
  heads: 4
  feedforward: 384
  encoder_layers: 2
  decoder_layers: 2
  dropout: 0.0
  norm: pre
  tie_embeddings: true
  max_source_tokens: 202
  max_target_tokens: 122
training:
  batch_size: 256
  batch_tokens: 2000
  bucket_width: 8
  shuffle_pool: 100000
  optimizer: muon
  adam_betas: [0.9, 0.98]
  adam_epsilon: 1.0e-9
  learning_rate: 0.006
  warmup_steps: 60
  schedule: linear
  label_smoothing: 0.0
  max_steps: 6500
  validate_every: 500
  patience: 100  # so that every system gets all of its updates
  keep: last
  precision: auto
  checkpoint_seconds: 60
  practice:
    summary_words: 50
    phases:
      - {steps_share: 0.35, sentences: [1, 1]}
      - {steps_share: 0.3, sentences: [2, 4]}
      - {steps_share: 0.35, sentences: [4, 8], real_share: 0.25}
sentence_training: {max_steps: 2500}
decoding: {beam: 4}

# Each pair is [the system said to be better, the other]; they differ only in what is claimed.
claims:
  end_to_end:
    statement: End-to-end systems beat pipelines
    pairs: [[VCLS, PipeTS], [VCLS, PipeST]]
  better_translator:  # not the paper's
    statement: End-to-end systems also beat pipelines with the round trip's translator
    pairs: [[VCLS, PipeTS_RT], [VCLS, PipeST_RT]]
  second_decoder:
    statement: The second decoder helps
    pairs: [[MCLS, VCLS], [MCLS_T, VCLS_T], [MWE_MCLS, MWE_VCLS], [MWE_MCLS_T, MWE_VCLS_T]]
  aligned_vectors:
    statement: Aligned word vectors help
    pairs: [[MWE_VCLS, VCLS], [MWE_MCLS, MCLS], [MWE_VCLS_T, VCLS_T], [MWE_MCLS_T, MCLS_T]]
  head:
    statement: Head truncation beats head-tail
    pairs: [[VCLS, VCLS_T], [MCLS, MCLS_T], [MWE_VCLS, MWE_VCLS_T], [MWE_MCLS, MWE_MCLS_T]]
