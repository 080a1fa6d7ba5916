# The graph. Each stage lists the code that it imports and the settings that it reads, and
# tests/test_graph.py holds both lists against the code. `meta` is for the flow: whether a stage
# wants a GPU, and whether it stays off a cluster, always or with those translator back ends.
stages:
  download:
    desc: Check the machine, then fetch and check every file.
    meta: {at_home: true}
    cmd: python -m ringkas.stages.download
    deps:
      - ${corpus.path}
      - src/ringkas/stages/download.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/corpora
      - src/ringkas/text
    params:
      - corpus.path
      - profiles.${profile}.requires
      - profiles.${profile}.data
      - profiles.${profile}.vectors
    outs:
      - artifacts/${profile}/sources.json

  prepare:
    desc: Read and split the corpora, and keep held-out text out of training.
    meta: {at_home: true}
    cmd: python -m ringkas.stages.prepare
    deps:
      - artifacts/${profile}/sources.json
      - src/ringkas/stages/prepare.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/corpora
      - src/ringkas/text
    params:
      - corpus
      - profiles.${profile}.data
    outs:
      - artifacts/${profile}/prepared/articles
      - artifacts/${profile}/prepared/parallel
      - artifacts/${profile}/prepared/dictionary.txt
      - artifacts/${profile}/prepared/leakage.json
      - artifacts/${profile}/corpus/sentences

  translator:
    desc: Train, fetch or name the round trip's translator.
    meta: {gpu: true, at_home: [folder, hub]}
    cmd: python -m ringkas.stages.translator
    deps:
      - artifacts/${profile}/prepared/parallel
      - src/ringkas/stages/translator.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/models
      - src/ringkas/text/casing.py
      - src/ringkas/text/lexicon.py
      - src/ringkas/text/subwords.py
      - src/ringkas/text/truncation.py
      - src/ringkas/training
      - src/ringkas/translation/fitting.py
      - src/ringkas/translation/hub_models.py
    params:
      - local_models.main
      - profiles.${profile}.data.parallel
      - profiles.${profile}.data.articles
      - profiles.${profile}.translator
    outs:
      - artifacts/${profile}/models/translator
      - artifacts/${profile}/training/translator

  round_trip:
    desc: Translate the articles into English and back.
    meta: {gpu: true, at_home: [google]}
    cmd: python -m ringkas.stages.round_trip
    deps:
      - artifacts/${profile}/prepared/articles
      - artifacts/${profile}/prepared/parallel
      - artifacts/${profile}/models/translator
      - src/ringkas/stages/round_trip.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/inference
      - src/ringkas/models
      - src/ringkas/text
      - src/ringkas/translation
    params:
      - spending
      - profiles.${profile}.round_trip
    outs:
      - artifacts/${profile}/corpus/articles
      - artifacts/${profile}/corpus/human_pairs.jsonl
      - artifacts/${profile}/corpus/translated_by.json

  audit:
    desc: Score the round trip and its translator, and count the corpus.
    cmd: python -m ringkas.stages.audit
    deps:
      - artifacts/${profile}/corpus/articles
      - artifacts/${profile}/corpus/human_pairs.jsonl
      - artifacts/${profile}/prepared/parallel
      - artifacts/${profile}/models/translator
      - src/ringkas/stages/audit.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/evaluation
      - src/ringkas/text
    params:
      - evaluation
      - profiles.${profile}.round_trip.beam
    outs:
      - artifacts/${profile}/evaluation/translator

  adapt:
    desc: Teach the translator the training articles, for the shipped summarizer.
    meta: {gpu: true}
    cmd: python -m ringkas.stages.adapt
    deps:
      - artifacts/${profile}/corpus/articles
      - artifacts/${profile}/prepared/parallel
      - artifacts/${profile}/models/translator
      - src/ringkas/stages/adapt.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/models
      - src/ringkas/text/casing.py
      - src/ringkas/text/lexicon.py
      - src/ringkas/text/subwords.py
      - src/ringkas/text/truncation.py
      - src/ringkas/training
      - src/ringkas/translation/fitting.py
    params:
      - seeds
      - profiles.${profile}.data
      - profiles.${profile}.ringkas.adaptation
    outs:
      - artifacts/${profile}/adapted

  ringkas:
    desc: Train the sentence selectors, and join them to the translator.
    cmd: python -m ringkas.stages.ringkas
    deps:
      - artifacts/${profile}/corpus/articles
      - artifacts/${profile}/adapted
      - src/ringkas/stages/ringkas.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/extraction
      - src/ringkas/models/folder.py
      - src/ringkas/text
    params:
      - seeds
      - profiles.${profile}.data.articles
      - profiles.${profile}.ringkas
    outs:
      - artifacts/${profile}/models/Ringkas
      - artifacts/${profile}/training/Ringkas

  evaluate_ringkas:
    desc: Score the shipped summarizer, from English and from Indonesian.
    meta: {gpu: true, at_home: [google]}
    cmd: python -m ringkas.stages.evaluate_ringkas
    deps:
      - artifacts/${profile}/corpus/articles
      - artifacts/${profile}/prepared/parallel
      - artifacts/${profile}/models/Ringkas
      - artifacts/${profile}/training/Ringkas
      - src/ringkas/stages/evaluate_ringkas.py
      - src/ringkas/stages/evaluate.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/evaluation
      - src/ringkas/extraction
      - src/ringkas/inference
      - src/ringkas/models
      - src/ringkas/text
      - src/ringkas/translation
    params:
      - seeds
      - evaluation
      - spending
      - profiles.${profile}.ringkas.beam
    outs:
      - artifacts/${profile}/evaluation/Ringkas
      - artifacts/${profile}/evaluation/Ringkas_id

  warm_start:
    foreach: ${warm_starts}
    do:
      desc: Train an end-to-end model from the translator's weights, and score it.
      meta: {gpu: true}
      cmd: python -m ringkas.stages.warm_start ${key}
      deps:
        - artifacts/${profile}/corpus/articles
        - artifacts/${profile}/models/translator
        - src/ringkas/stages/warm_start.py
        - src/ringkas/stages/evaluate.py
        - src/ringkas/common
        - src/ringkas/config
        - src/ringkas/evaluation
        - src/ringkas/extraction
        - src/ringkas/inference
        - src/ringkas/models
        - src/ringkas/text
        - src/ringkas/training
        - src/ringkas/translation
      params:
        - seeds
        - evaluation
        - warm_starts.${key}
        - profiles.${profile}.data.articles
        - profiles.${profile}.decoding
        - profiles.${profile}.warm_start
      outs:
        - artifacts/${profile}/models/${key}
        - artifacts/${profile}/training/${key}
        - artifacts/${profile}/evaluation/${key}

  clean:
    desc: Apply the paper's cleaning.
    cmd: python -m ringkas.stages.clean
    deps:
      - artifacts/${profile}/corpus/articles
      - artifacts/${profile}/corpus/sentences
      - src/ringkas/stages/clean.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/evaluation/bleu.py
      - src/ringkas/text/cleaning.py
      - src/ringkas/text/markup.py
      - src/ringkas/text/unicode.py
    params:
      - profiles.${profile}.data.articles
      - profiles.${profile}.round_trip.min_bleu
    outs:
      - artifacts/${profile}/clean/articles
      - artifacts/${profile}/clean/sentences

  tokenizers:
    desc: Learn the English and Indonesian vocabularies.
    cmd: python -m ringkas.stages.tokenizers
    deps:
      - artifacts/${profile}/clean/articles
      - artifacts/${profile}/clean/sentences
      - src/ringkas/stages/tokenizers.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/text
    params:
      - profiles.${profile}.tokenizers
    outs:
      - artifacts/${profile}/vocabularies/articles
      - artifacts/${profile}/vocabularies/sentences

  vectors:
    desc: Add aligned word vectors to the articles' vocabularies.
    meta: {at_home: true}
    cmd: python -m ringkas.stages.vectors
    deps:
      - artifacts/${profile}/sources.json
      - artifacts/${profile}/clean/articles
      - artifacts/${profile}/prepared/parallel
      - artifacts/${profile}/prepared/dictionary.txt
      - artifacts/${profile}/vocabularies/articles
      - src/ringkas/stages/vectors.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/corpora
      - src/ringkas/text
    params:
      - profiles.${profile}.data.parallel
      - profiles.${profile}.vectors
    outs:
      - artifacts/${profile}/vocabularies/aligned
      - artifacts/${profile}/vocabularies/vectors.json

  train:
    foreach: ${models}
    do:
      desc: Train one model for each seed.
      meta: {gpu: true}
      cmd: python -m ringkas.stages.train ${key}
      deps:
        - artifacts/${profile}/clean/${item.data}
        - artifacts/${profile}/vocabularies/${item.vocabulary}
        - artifacts/${profile}/corpus/translated_by.json
        - src/ringkas/stages/train.py
        - src/ringkas/common
        - src/ringkas/config
        - src/ringkas/models
        - src/ringkas/text/casing.py
        - src/ringkas/text/subwords.py
        - src/ringkas/text/truncation.py
        - src/ringkas/training
      params:
        - seeds
        - models.${key}
        - profiles.${profile}.data.articles
        - profiles.${profile}.architecture
        - profiles.${profile}.training
        - profiles.${profile}.sentence_training
      outs:
        - artifacts/${profile}/models/${key}
        - artifacts/${profile}/training/${key}

  evaluate:
    foreach: ${models}
    do:
      desc: Decode and score the test split.
      meta: {gpu: true}
      cmd: python -m ringkas.stages.evaluate ${key}
      deps:
        - artifacts/${profile}/corpus/${item.data}
        - artifacts/${profile}/models/${key}
        - artifacts/${profile}/training/${key}
        - src/ringkas/stages/evaluate.py
        - src/ringkas/common
        - src/ringkas/config
        - src/ringkas/evaluation
        - src/ringkas/extraction
        - src/ringkas/inference
        - src/ringkas/models
        - src/ringkas/text
        - src/ringkas/translation
      params:
        - seeds
        - evaluation
        - models.${key}
        - profiles.${profile}.decoding
      outs:
        - artifacts/${profile}/evaluation/${key}

  variant:
    foreach: ${variants}
    do:
      desc: Train a model that brings a module of its own, and score it.
      meta: {gpu: true}
      cmd: python -m ringkas.stages.variant ${key}
      deps:
        - ${item.module}
        - artifacts/${profile}/clean/${item.data}
        - artifacts/${profile}/corpus/${item.data}
        - artifacts/${profile}/vocabularies/${item.vocabulary}
        - artifacts/${profile}/corpus/translated_by.json
        - src/ringkas/stages/variant.py
        - src/ringkas/stages/train.py
        - src/ringkas/stages/evaluate.py
        - src/ringkas/common
        - src/ringkas/config
        - src/ringkas/evaluation
        - src/ringkas/extraction
        - src/ringkas/inference
        - src/ringkas/models
        - src/ringkas/text
        - src/ringkas/training
        - src/ringkas/translation
      params:
        - seeds
        - evaluation
        - variants.${key}
        - profiles.${profile}.data.articles
        - profiles.${profile}.architecture
        - profiles.${profile}.training
        - profiles.${profile}.sentence_training
        - profiles.${profile}.decoding
      outs:
        - artifacts/${profile}/models/${key}
        - artifacts/${profile}/training/${key}
        - artifacts/${profile}/evaluation/${key}

  pipeline:
    foreach: ${pipelines}
    do:
      desc: Join two models, then decode and score the test split.
      meta: {gpu: true, at_home: [google]}
      cmd: python -m ringkas.stages.pipeline ${key}
      deps:
        - artifacts/${profile}/corpus/articles
        - artifacts/${profile}/models/${item.first}
        - artifacts/${profile}/models/${item.then}
        - artifacts/${profile}/training/${item.first}
        - artifacts/${profile}/training/${item.then}
        - src/ringkas/stages/pipeline.py
        - src/ringkas/stages/evaluate.py
        - src/ringkas/common
        - src/ringkas/config
        - src/ringkas/evaluation
        - src/ringkas/extraction
        - src/ringkas/inference
        - src/ringkas/models
        - src/ringkas/text
        - src/ringkas/translation
      params:
        - seeds
        - evaluation
        - spending
        - pipelines.${key}
        - profiles.${profile}.decoding
      outs:
        - artifacts/${profile}/models/${key}
        - artifacts/${profile}/training/${key}
        - artifacts/${profile}/evaluation/${key}

  baselines:
    desc: Score Unrelated, Blind, Lead and Oracle.
    cmd: python -m ringkas.stages.baselines
    deps:
      - artifacts/${profile}/corpus/articles
      - src/ringkas/stages/baselines.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/evaluation
      - src/ringkas/text
    params:
      - evaluation
    outs:
      - artifacts/${profile}/evaluation/Unrelated
      - artifacts/${profile}/evaluation/Blind
      - artifacts/${profile}/evaluation/Lead
      - artifacts/${profile}/evaluation/Oracle

  report:
    desc: Write the tables, the figures and the verdicts.
    meta: {at_home: true}
    cmd: python -m ringkas.stages.report
    deps:
      - artifacts/${profile}/evaluation
      - artifacts/${profile}/training
      - artifacts/${profile}/models
      - artifacts/${profile}/corpus/articles
      - artifacts/${profile}/prepared/leakage.json
      - artifacts/${profile}/vocabularies/vectors.json
      - src/ringkas/stages/report.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/corpora/credits.py
      - src/ringkas/evaluation
      - src/ringkas/models/folder.py
      - src/ringkas/reporting
      - src/ringkas/text
      - src/ringkas/translation/budget.py
    params:
      - seeds
      - models
      - variants
      - pipelines
      - warm_starts
      - claims
      - evaluation
      - profiles.${profile}
    outs:
      - artifacts/${profile}/outputs.html
      - reports/${profile}/report.md: {cache: false}
      - reports/${profile}/report.html: {cache: false}
      - reports/${profile}/cards: {cache: false}
      - reports/${profile}/figures: {cache: false}
      - reports/${profile}/scores.csv: {cache: false}
      - reports/${profile}/curves.csv: {cache: false}
    metrics:
      - reports/${profile}/metrics.json: {cache: false}

  track:
    desc: Log every result to MLflow.
    meta: {at_home: true}
    cmd: python -m ringkas.stages.track
    deps:
      - artifacts/${profile}/evaluation
      - artifacts/${profile}/training
      - artifacts/${profile}/models
      - reports/${profile}/cards
      - reports/${profile}/metrics.json
      - src/ringkas/stages/track.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/models/folder.py
      - src/ringkas/tracking
    params:
      - models
      - variants
      - pipelines
      - warm_starts
      - profiles.${profile}.data.articles
    outs:
      # `persist` keeps this stage out of the run cache: a restored file would log nothing.
      - artifacts/${profile}/mlflow.json: {cache: false, persist: true}

plots:
  - reports/${profile}/curves.csv:
      template: reports/plot_templates/curves.json
      title: Validation loss (${profile})
      x: step
      y: validation_loss
  - reports/${profile}/scores.csv:
      template: reports/plot_templates/scores.json
      title: ROUGE-2 (${profile})
      x: value
      y: system
