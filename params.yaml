# The study on synthetic text. Other profiles are in profiles/, and
# docs/settings.md explains each key.
profile: demo
graph: study
root: .
requires: {gpu: false, disk_gb: 0.2}
seeds: [777]  # each model trains once for each
evaluation: {resamples: 1000, seed: 777}
folders: {}  # models on disk, by the name that settings use for them
predictions: {}  # these two add other people's systems; see docs/comparing.md
hub_systems: {}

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
  articles: synthetic
  synthetic: {articles: [1500, 100, 200], pairs: [4000, 100, 200]}
  parallel: []
  sentence_split: [64, 16, 20]

# The paper's systems.
tokenizers: {english: 900, indonesian: 900}
vectors: {source: trained, dimension: 48, seed: 777}
architecture:
  <<: &shape
    {width: 48, heads: 3, feedforward: 96, encoder_layers: 1, decoder_layers: 1, dropout: 0.0,
     norm: pre, tie_embeddings: false, max_source_tokens: 34, max_target_tokens: 34}
training:
  <<: &training
    {batch_size: 32, shuffle_pool: 1000, optimizer: muon, learning_rate: 0.02, warmup_steps: 30,
     schedule: linear, max_steps: 250, validate_every: 25, patience: 5, precision: fp32}
sentence_training: {}
decoding: {beam: 1}

# The round trip, and the models that are built on its translator.
translator:
  backend: trained
  trained:
    vocabulary_size: 1200
    seed: 777
    architecture: {<<: *shape, tie_embeddings: true, max_source_tokens: 64, max_target_tokens: 64, pointer: {translations: 4, free_tokens: 64}}
    training: {<<: *training, max_steps: 300, validate_every: 50}
spending: {cap_usd: null, usd_per_million_characters: 20}  # for `backend: google`
round_trip: {beam: 1, sample: null, min_bleu: null}
ringkas:
  beam: 2
  selector: {width: 16}
  adaptation:
    parallel_pairs: 1000
    training: {<<: *training, learning_rate: 0.005, max_steps: 50, warmup_steps: 10, validate_every: 50}
warm_start:
  max_source_tokens: 40
  max_target_tokens: 34
  training: {<<: *training, learning_rate: 0.01, max_steps: 100, warmup_steps: 10, validate_every: 50}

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
