# The study with the paper's own data and settings. docs/settings.md explains each key.
profile: paper
graph: study
root: ../..
requires: {gpu: true, disk_gb: 20}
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
  articles: indosum
  parallel: [bppt]
  sentence_split: [15373, 3845, 4806]
  seed: 777
translator:
  backend: hub  # google, as in the paper, also needs spending.cap_usd
  hub: {to_en: Helsinki-NLP/opus-mt-id-en, to_id: Helsinki-NLP/opus-mt-en-id}
spending: {cap_usd: null, usd_per_million_characters: 20}  # for `backend: google`
round_trip: {beam: 4, sample: null, min_bleu: null}
ringkas:
  beam: 4
  selector: {width: 32}
  adaptation: null  # this and the warm start need a translator that the pipeline trained
warm_start: null
tokenizers: {english: 26331, indonesian: 27373}
vectors: {source: muse, dimension: 300, seed: 777}
architecture:  # Table III
  width: 300
  heads: 5
  feedforward: 512
  encoder_layers: 4
  decoder_layers: 4
  dropout: 0.1
  norm: post
  tie_embeddings: false
  max_source_tokens: 202
  max_target_tokens: 122
training:
  batch_size: 64  # Table III
  batch_tokens: null
  shuffle_pool: 15000  # Table III
  optimizer: adam
  adam_betas: [0.9, 0.98]
  adam_epsilon: 1.0e-9
  learning_rate: null
  warmup_steps: 4000
  schedule: inverse_sqrt
  label_smoothing: 0.0
  max_steps: 100000
  validate_every: null
  patience: 10
  precision: auto
  checkpoint_seconds: 300
sentence_training: {}
decoding: {beam: 1}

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
