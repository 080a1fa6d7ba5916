# Every setting of the pipeline. docs/settings.md explains each one.
# Share values only as {<<: *anchor}, never a whole section: `dvc exp run -S` cannot change those.

profile: demo  # `make repro PROFILE=small` changes this line

# Each model trains once for each seed. With several, tables give the mean and the spread.
seeds: [777]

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

# Models as above that also name a `module` of their own; see docs/variants.md.
variants: {}

pipelines:
  PipeTS: {first: Tran, then: SumINA}
  PipeST: {first: SumENG, then: Tran}
  # Not in the paper: the same two with the round trip's translator.
  PipeTS_RT: {first: translator, then: SumINA}
  PipeST_RT: {first: SumENG, then: translator}

# End-to-end models that start from the weights of the round trip's translator.
warm_starts:
  MCLS_warm: {second_target: summary_eng}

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

# Your own articles, for the `custom` profile.
corpus:
  path: corpus  # a .jsonl, .json or .csv file, or a folder of them
  language: id  # of the documents, id or en; the summaries are Indonesian
  document: document
  summary: summary
  id: id
  split: [70, 10, 10, 10]  # train, validation, gate, test

evaluation: {resamples: 1000, seed: 777}

# For `backend: google`, which sends nothing until a cap is set.
spending: {cap_usd: null, usd_per_million_characters: 20}

# For `make flow`, which runs independent stages side by side.
flow: {gpus: null, jobs_per_gpu: 1, threads: null, retries: 1, processes: {}, cluster: null}

# For `make schedule`. This cron is Mondays at 03:00.
retraining:
  profile: custom
  cron: "0 3 * * 1"
  timezone: UTC
  gate: {margin: 0.005, min_articles: 50}

# Fingerprints of the models that settings name by a folder, so that DVC sees when their files change.
local_models: {main: null, viesum: null}  # `make` keeps this line up to date

profiles:
  demo:
    requires: {gpu: false, disk_gb: 0.2}
    data:
      articles: synthetic
      synthetic: {articles: [1500, 100, 200], pairs: [4000, 100, 200]}
      parallel: []
      sentence_split: [64, 16, 20]
      seed: 777
    translator:
      backend: trained
      trained:
        vocabulary_size: 1200
        seed: 777
        architecture:
          width: 48
          heads: 3
          feedforward: 96
          encoder_layers: 1
          decoder_layers: 1
          dropout: 0.0
          norm: pre
          tie_embeddings: true
          max_source_tokens: 64
          max_target_tokens: 64
          pointer: {translations: 4, free_tokens: 64}
        training: &demo_training
          batch_size: 32
          batch_tokens: null
          shuffle_pool: 1000
          optimizer: muon
          adam_betas: [0.9, 0.98]
          adam_epsilon: 1.0e-9
          learning_rate: 0.02
          warmup_steps: 30
          schedule: linear
          label_smoothing: 0.0
          max_steps: 300
          validate_every: 50
          patience: 5
          precision: fp32
          checkpoint_seconds: 60
    round_trip: {beam: 1, sample: null, min_bleu: null}
    ringkas:
      beam: 2
      selector: {width: 16, readers: 1, epochs: 3}
      adaptation:
        parallel_pairs: 1000
        training: {<<: *demo_training, learning_rate: 0.005, max_steps: 50, warmup_steps: 10}
    warm_start:
      max_source_tokens: 40
      max_target_tokens: 34
      training: {<<: *demo_training, learning_rate: 0.01, max_steps: 100, warmup_steps: 10}
    tokenizers: {english: 900, indonesian: 900}
    vectors: {source: trained, dimension: 48, seed: 777}
    architecture:
      width: 48
      heads: 3
      feedforward: 96
      encoder_layers: 1
      decoder_layers: 1
      dropout: 0.0
      norm: pre
      tie_embeddings: false
      max_source_tokens: 34
      max_target_tokens: 34
    training:
      batch_size: 32
      batch_tokens: null
      shuffle_pool: 1000
      optimizer: muon
      adam_betas: [0.9, 0.98]
      adam_epsilon: 1.0e-9
      learning_rate: 0.02
      warmup_steps: 30
      schedule: linear
      label_smoothing: 0.0
      max_steps: 250
      validate_every: 25
      patience: 5
      precision: fp32
      checkpoint_seconds: 60
    sentence_training: {}
    decoding: {beam: 1}

  small:
    requires: {gpu: false, disk_gb: 2}
    data:
      articles: indosum_dev
      synthetic: null
      parallel: [bppt, smeru, ausaid, globalvoices, gareng, iwslt17, muse]
      sentence_split: [15373, 3845, 4806]
      seed: 777
    translator:
      backend: trained
      trained:
        vocabulary_size: 48000
        seed: 777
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
          pointer: {translations: 10, free_tokens: 2048}
        training: &translator_training
          batch_size: 384
          batch_tokens: 6144
          shuffle_pool: 200000
          optimizer: muon
          adam_betas: [0.9, 0.98]
          adam_epsilon: 1.0e-9
          learning_rate: 0.005
          warmup_steps: 100
          schedule: linear
          label_smoothing: 0.0
          max_steps: 5000
          validate_every: 500
          patience: 10
          keep: last
          precision: auto
          checkpoint_seconds: 120
    round_trip: {beam: 4, sample: 200, min_bleu: null}
    ringkas:
      beam: 4
      selector: {width: 64, readers: 4, epochs: 6}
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

  paper:
    requires: {gpu: true, disk_gb: 20}
    data:
      articles: indosum
      synthetic: null
      parallel: [bppt]
      sentence_split: [15373, 3845, 4806]
      seed: 777
    translator:
      backend: hub  # google, as in the paper, also needs spending.cap_usd
      hub: {to_en: Helsinki-NLP/opus-mt-id-en, to_id: Helsinki-NLP/opus-mt-en-id}
    round_trip: {beam: 4, sample: null, min_bleu: null}
    ringkas:
      beam: 4
      selector: {width: 64, readers: 4, epochs: 6}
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

  custom:
    requires: {gpu: false, disk_gb: 5}
    data:
      articles: custom
      synthetic: null
      parallel: [bppt, smeru, ausaid, bbc, globalvoices, gareng]  # not muse, nor TED's iwslt17: non-commercial
      sentence_split: [15373, 3845, 4806]
      seed: 777
    translator:
      backend: hub
      hub: {to_en: Helsinki-NLP/opus-mt-id-en, to_id: Helsinki-NLP/opus-mt-en-id}
      folder: artifacts/small/models/translator
      trained:
        vocabulary_size: 48000
        seed: 777
        architecture: {<<: *translator_shape, pointer: {translations: 10, free_tokens: 2048}}
        training: {<<: *translator_training}
    round_trip: {beam: 1, sample: 100, min_bleu: null}
    ringkas:
      beam: 4
      selector: {width: 64, readers: 4, epochs: 6}
      adaptation: null
    tokenizers: null  # these two serve the paper's models only
    vectors: null

# The second pipeline, `make viesum`. docs/viesum.md explains it.
viesum:
  profile: demo  # `make viesum PROFILE=small` changes this line
  # The profile's corpora and systems, for DVC. `make viesum` keeps this line up to date.
  matrix: {corpora: [synthetic], systems: [RND2RND, tiny_roberta2rnd, tiny_bert2bert_a, tiny_roberta2roberta, tiny_bert2bert_b, tiny_bart, tiny_t5, Ringkas]}

  claims:
    decoder:
      statement: A pretrained decoder matters
      corpora: [vietnews, wikilingua]
      leaders: [PhoBERT2PhoBERT]
      others: [PhoBERT2RND]
    encoder:
      statement: A pretrained encoder alone barely helps
      corpora: [vietnews, wikilingua]
      leaders: [PhoBERT2RND]
      others: [RND2RND]
      at_most: 0.01
    news:
      statement: PhoBERT leads on news
      corpora: [vietnews]
      leaders: [PhoBERT2PhoBERT]
      others: [RND2RND, PhoBERT2RND, ViBERT2ViBERT, mBERT, mBART, mT5]
    guides:
      statement: mT5 and mBART lead on WikiLingua
      corpora: [wikilingua]
      leaders: [mT5, mBART]
      others: [RND2RND, PhoBERT2RND, ViBERT2ViBERT, PhoBERT2PhoBERT, mBERT]

  profiles:
    demo:
      requires: {gpu: false, disk_gb: 0.2}
      corpora: [synthetic]
      systems:
        RND2RND:
          vocabulary_size: 900
          architecture: &tiny_shape {width: 48, heads: 3, feedforward: 96, encoder_layers: 1, decoder_layers: 1, dropout: 0.0, norm: pre, tie_embeddings: true, max_source_tokens: 64, max_target_tokens: 32}
          training: {<<: *demo_training, max_steps: 150}
        tiny_roberta2rnd:
          <<: &tiny {max_source_tokens: 48, max_target_tokens: 24}
          stand_in: {family: roberta, instead_of: PhoBERT2RND}
          decoder: random
          training: &tiny_tuning {<<: *demo_training, optimizer: adam, learning_rate: 0.005, max_steps: 200}
        tiny_bert2bert_a: {<<: *tiny, stand_in: {family: bert, instead_of: ViBERT2ViBERT}, training: {<<: *tiny_tuning}}
        tiny_roberta2roberta: {<<: *tiny, stand_in: {family: roberta, instead_of: PhoBERT2PhoBERT}, training: {<<: *tiny_tuning}}
        tiny_bert2bert_b: {<<: *tiny, stand_in: {family: bert, instead_of: mBERT}, training: {<<: *tiny_tuning}}
        tiny_bart: {<<: *tiny, stand_in: {family: mbart, instead_of: mBART}, training: {<<: *tiny_tuning}}
        tiny_t5: {<<: *tiny, stand_in: {family: mt5, instead_of: mT5}, training: {<<: *tiny_tuning}}
        Ringkas:
          selector: {width: 16, steps: 200}
          beam: 2
          writer:
            vocabulary_size: 900
            architecture: {<<: *tiny_shape, pointer: {translations: 1, free_tokens: 64}}
            training: {<<: *demo_training, max_steps: 150}
      test: {beam: 2, articles: {}}

    small:
      requires: {gpu: false, disk_gb: 15}
      corpora: [vietnews]
      systems:
        RND2RND:
          train_articles: 20000
          validation_articles: 300
          vocabulary_size: 6000
          architecture: &small_shape {width: 128, heads: 4, feedforward: 384, encoder_layers: 2, decoder_layers: 2, dropout: 0.0, norm: pre, tie_embeddings: true, max_source_tokens: 128, max_target_tokens: 80}
          training: &small_training {<<: *translator_training, batch_tokens: 4096, max_steps: 1200, validate_every: 200, keep: best}
        mBERT:
          pretrained: google-bert/bert-base-multilingual-cased
          train_articles: 320
          validation_articles: 16
          max_source_tokens: 96
          max_target_tokens: 64
          training: &fine_tuning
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
          selector: {width: 64, steps: 4000}
          beam: 4
          writer:
            vocabulary_size: 16000
            validation_articles: 300
            architecture: {<<: *small_shape, pointer: {translations: 1, free_tokens: 1024}}
            training: {<<: *small_training, max_steps: 2000, validate_every: 400}
      test: {beam: 4, articles: {RND2RND: 2000, mBERT: 100}}

    paper:
      requires: {gpu: true, disk_gb: 200}
      corpora: [vietnews, wikilingua]
      systems:
        RND2RND:
          vocabulary_size: 32000
          architecture: &base_shape {width: 512, heads: 8, feedforward: 2048, encoder_layers: 6, decoder_layers: 6, dropout: 0.1, norm: pre, tie_embeddings: true, max_source_tokens: 512, max_target_tokens: 128}
          training: &base_training {<<: *fine_tuning, batch_size: 64, adam_betas: [0.9, 0.98], learning_rate: 7.0e-4, warmup_steps: 4000, schedule: inverse_sqrt, label_smoothing: 0.1, max_steps: 60000, validate_every: 1000, patience: 5, keep: best}
        PhoBERT2RND:
          <<: &tuned {validation_articles: 2000, max_source_tokens: 512, max_target_tokens: 128}
          training: &tuning {<<: *fine_tuning, batch_size: 32, slice_tokens: 5120, learning_rate: 5.0e-5, warmup_steps: 1000, max_steps: 33000, validate_every: 1000, keep: best, checkpoint_seconds: 900}
          pretrained: vinai/phobert-base
          decoder: random
        ViBERT2ViBERT: {<<: *tuned, pretrained: FPTAI/vibert-base-cased, training: {<<: *tuning}}
        PhoBERT2PhoBERT: {<<: *tuned, pretrained: vinai/phobert-base, training: {<<: *tuning}}
        mBERT: {<<: *tuned, pretrained: google-bert/bert-base-multilingual-cased, training: {<<: *tuning}}
        mBART: {<<: *tuned, pretrained: facebook/mbart-large-cc25, gradient_checkpointing: true, training: {<<: *tuning, slice_tokens: 1280, learning_rate: 3.0e-5}}
        mT5: {<<: *tuned, pretrained: google/mt5-base, gradient_checkpointing: true, training: {<<: *tuning, slice_tokens: 1280, learning_rate: 3.0e-4}}
        Ringkas:
          validation_articles: 2000
          selector: {width: 64, steps: 4000}
          beam: 4
          writer:
            vocabulary_size: 32000
            validation_articles: 2000
            architecture: {<<: *base_shape, max_source_tokens: 320, pointer: {translations: 1, free_tokens: 4096}}
            training: {<<: *base_training}
      test: {beam: 4, articles: {}}
