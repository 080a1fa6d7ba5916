# The study's graph. profiles/small and profiles/paper link to it, each with its own params.yaml.
# `code` fingerprints what each stage imports, so a stage depends on one file for all of its code.
# `meta` is for the flow: whether a stage wants a GPU, and whether it stays on a cluster's head,
# always or with those translator back ends.
stages:
  code:
    desc: Fingerprint the code that each stage imports.
    meta: {on_head: true}
    cmd: python -m ringkas.stages code
    deps:
      - ${root}/src/ringkas
    params: [folders]
    outs:
      - ${root}/artifacts/${profile}/code
      - ${root}/artifacts/${profile}/folders/names

  folder:
    foreach: ${folders}
    do:
      desc: Fingerprint a model on disk.
      meta: {on_head: true}
      wdir: ${root}  # where the user's paths start
      cmd: python -m ringkas.stages.folder "${item}" artifacts/${profile}/folders/${key}.json
      deps:
        - ${item}
      outs:
        - artifacts/${profile}/folders/${key}.json

  download:
    desc: Check the machine, then fetch and check every file.
    meta: {on_head: true}
    cmd: python -m ringkas.stages download
    deps:
      - ${root}/artifacts/${profile}/code/download.json
    params: [requires, data, vectors.source]
    outs:
      - ${root}/artifacts/${profile}/sources.json

  prepare:
    desc: Read and split the corpora, and keep held-out text out of training.
    meta: {on_head: true}
    cmd: python -m ringkas.stages prepare
    deps:
      - ${root}/artifacts/${profile}/code/prepare.json
      - ${root}/artifacts/${profile}/sources.json
    params: [data]
    outs:
      - ${root}/artifacts/${profile}/prepared/articles
      - ${root}/artifacts/${profile}/prepared/parallel
      - ${root}/artifacts/${profile}/prepared/dictionary.txt
      - ${root}/artifacts/${profile}/prepared/leakage.json
      - ${root}/artifacts/${profile}/corpus/sentences

  translator:
    desc: Train, fetch or name the round trip's translator.
    meta: {gpu: true, on_head: [folder, hub]}
    cmd: python -m ringkas.stages translator
    deps:
      - ${root}/artifacts/${profile}/code/translator.json
      - ${root}/artifacts/${profile}/folders
      - ${root}/artifacts/${profile}/prepared/parallel
    params: [data.parallel, data.articles, translator, folders]
    outs:
      - ${root}/artifacts/${profile}/models/translator
      - ${root}/artifacts/${profile}/training/translator

  round_trip:
    desc: Translate the articles into English and back.
    meta: {gpu: true, on_head: [google]}
    cmd: python -m ringkas.stages round_trip
    deps:
      - ${root}/artifacts/${profile}/code/round_trip.json
      - ${root}/artifacts/${profile}/prepared/articles
      - ${root}/artifacts/${profile}/prepared/parallel
      - ${root}/artifacts/${profile}/models/translator
    params: [spending, round_trip]
    outs:
      - ${root}/artifacts/${profile}/corpus/articles
      - ${root}/artifacts/${profile}/corpus/human_pairs.jsonl
      - ${root}/artifacts/${profile}/corpus/translated_by.json

  audit:
    desc: Score the round trip and its translator, and count the corpus.
    cmd: python -m ringkas.stages audit
    deps:
      - ${root}/artifacts/${profile}/code/audit.json
      - ${root}/artifacts/${profile}/corpus/articles
      - ${root}/artifacts/${profile}/corpus/human_pairs.jsonl
      - ${root}/artifacts/${profile}/prepared/parallel
      - ${root}/artifacts/${profile}/models/translator
    params: [evaluation, round_trip.beam]
    outs:
      - ${root}/artifacts/${profile}/evaluation/translator

  adapt:
    desc: Teach the translator the training articles, for the shipped summarizer.
    meta: {gpu: true}
    cmd: python -m ringkas.stages adapt
    deps:
      - ${root}/artifacts/${profile}/code/adapt.json
      - ${root}/artifacts/${profile}/corpus/articles
      - ${root}/artifacts/${profile}/prepared/parallel
      - ${root}/artifacts/${profile}/models/translator
    params: [seeds, data, translator, ringkas.adaptation]
    outs:
      - ${root}/artifacts/${profile}/adapted

  ringkas:
    desc: Train the sentence selectors, and join them to the translator.
    cmd: python -m ringkas.stages ringkas
    deps:
      - ${root}/artifacts/${profile}/code/ringkas.json
      - ${root}/artifacts/${profile}/corpus/articles
      - ${root}/artifacts/${profile}/adapted
    params: [seeds, data.articles, ringkas]
    outs:
      - ${root}/artifacts/${profile}/models/Ringkas
      - ${root}/artifacts/${profile}/training/Ringkas

  evaluate_ringkas:
    desc: Score the shipped summarizer, from English and from Indonesian, beside its best leads.
    meta: {gpu: true, on_head: [google]}
    cmd: python -m ringkas.stages evaluate_ringkas
    deps:
      - ${root}/artifacts/${profile}/code/evaluate_ringkas.json
      - ${root}/artifacts/${profile}/corpus/articles
      - ${root}/artifacts/${profile}/prepared/parallel
      - ${root}/artifacts/${profile}/models/Ringkas
      - ${root}/artifacts/${profile}/training/Ringkas
    params: [seeds, evaluation, spending, ringkas.beam]
    outs:
      - ${root}/artifacts/${profile}/evaluation/Ringkas
      - ${root}/artifacts/${profile}/evaluation/Ringkas_id
      - ${root}/artifacts/${profile}/evaluation/Lead_en
      - ${root}/artifacts/${profile}/evaluation/Lead_id

  baselines:
    desc: Score Unrelated, Blind, Lead and Oracle.
    cmd: python -m ringkas.stages baselines
    deps:
      - ${root}/artifacts/${profile}/code/baselines.json
      - ${root}/artifacts/${profile}/corpus/articles
    params: [evaluation]
    outs:
      - ${root}/artifacts/${profile}/evaluation/Unrelated
      - ${root}/artifacts/${profile}/evaluation/Blind
      - ${root}/artifacts/${profile}/evaluation/Lead
      - ${root}/artifacts/${profile}/evaluation/Oracle

  clean:
    desc: Apply the paper's cleaning.
    cmd: python -m ringkas.stages clean
    deps:
      - ${root}/artifacts/${profile}/code/clean.json
      - ${root}/artifacts/${profile}/corpus/articles
      - ${root}/artifacts/${profile}/corpus/sentences
    params: [round_trip.min_bleu]
    outs:
      - ${root}/artifacts/${profile}/clean/articles
      - ${root}/artifacts/${profile}/clean/sentences

  tokenizers:
    desc: Learn the English and Indonesian vocabularies.
    cmd: python -m ringkas.stages tokenizers
    deps:
      - ${root}/artifacts/${profile}/code/tokenizers.json
      - ${root}/artifacts/${profile}/clean/articles
      - ${root}/artifacts/${profile}/clean/sentences
    params: [tokenizers]
    outs:
      - ${root}/artifacts/${profile}/vocabularies/articles
      - ${root}/artifacts/${profile}/vocabularies/sentences

  vectors:
    desc: Add aligned word vectors to the articles' vocabularies.
    meta: {on_head: true}
    cmd: python -m ringkas.stages vectors
    deps:
      - ${root}/artifacts/${profile}/code/vectors.json
      - ${root}/artifacts/${profile}/sources.json
      - ${root}/artifacts/${profile}/clean/articles
      - ${root}/artifacts/${profile}/prepared/parallel
      - ${root}/artifacts/${profile}/prepared/dictionary.txt
      - ${root}/artifacts/${profile}/vocabularies/articles
    params: [data.parallel, vectors]
    outs:
      - ${root}/artifacts/${profile}/vocabularies/aligned
      - ${root}/artifacts/${profile}/vocabularies/vectors.json

  train:
    foreach: ${models}
    do:
      desc: Train one model for each seed.
      meta: {gpu: true}
      cmd: python -m ringkas.stages train ${key}
      deps:
        - ${root}/artifacts/${profile}/code/train.json
        - ${root}/artifacts/${profile}/clean/${item.data}
        - ${root}/artifacts/${profile}/vocabularies/${item.vocabulary}
        - ${root}/artifacts/${profile}/corpus/translated_by.json
      params: [seeds, "models.${key}", data.articles, architecture, training, sentence_training]
      outs:
        - ${root}/artifacts/${profile}/models/${key}
        - ${root}/artifacts/${profile}/training/${key}

  evaluate:
    foreach: ${models}
    do:
      desc: Decode and score the test split.
      meta: {gpu: true}
      cmd: python -m ringkas.stages evaluate ${key}
      deps:
        - ${root}/artifacts/${profile}/code/evaluate.json
        - ${root}/artifacts/${profile}/corpus/${item.data}
        - ${root}/artifacts/${profile}/models/${key}
        - ${root}/artifacts/${profile}/training/${key}
      params: [seeds, evaluation, "models.${key}", decoding]
      outs:
        - ${root}/artifacts/${profile}/evaluation/${key}

  variant:
    foreach: ${variants}
    do:
      desc: Train a model that brings a module of its own.
      meta: {gpu: true}
      cmd: python -m ringkas.stages train ${key}
      deps:
        - ${root}/artifacts/${profile}/code/train.json
        - ${root}/${item.module}
        - ${root}/artifacts/${profile}/clean/${item.data}
        - ${root}/artifacts/${profile}/vocabularies/${item.vocabulary}
        - ${root}/artifacts/${profile}/corpus/translated_by.json
      params: [seeds, "variants.${key}", data.articles, architecture, training, sentence_training]
      outs:
        - ${root}/artifacts/${profile}/models/${key}
        - ${root}/artifacts/${profile}/training/${key}

  evaluate_variant:
    foreach: ${variants}
    do:
      desc: Decode and score the test split.
      meta: {gpu: true}
      cmd: python -m ringkas.stages evaluate ${key}
      deps:
        - ${root}/artifacts/${profile}/code/evaluate.json
        - ${root}/artifacts/${profile}/corpus/${item.data}
        - ${root}/artifacts/${profile}/models/${key}
        - ${root}/artifacts/${profile}/training/${key}
      params: [seeds, evaluation, "variants.${key}", decoding]
      outs:
        - ${root}/artifacts/${profile}/evaluation/${key}

  warm_start:
    foreach: ${warm_starts}
    do:
      desc: Train an end-to-end model from the translator's weights.
      meta: {gpu: true}
      cmd: python -m ringkas.stages warm_start ${key}
      deps:
        - ${root}/artifacts/${profile}/code/warm_start.json
        - ${root}/artifacts/${profile}/corpus/articles
        - ${root}/artifacts/${profile}/models/translator
      params: [seeds, "warm_starts.${key}", data.articles, warm_start]
      outs:
        - ${root}/artifacts/${profile}/models/${key}
        - ${root}/artifacts/${profile}/training/${key}

  evaluate_warm_start:
    foreach: ${warm_starts}
    do:
      desc: Decode and score the test split.
      meta: {gpu: true}
      cmd: python -m ringkas.stages evaluate ${key}
      deps:
        - ${root}/artifacts/${profile}/code/evaluate.json
        - ${root}/artifacts/${profile}/corpus/articles
        - ${root}/artifacts/${profile}/models/${key}
        - ${root}/artifacts/${profile}/training/${key}
      params: [seeds, evaluation, "warm_starts.${key}", decoding]
      outs:
        - ${root}/artifacts/${profile}/evaluation/${key}

  pipeline:
    foreach: ${pipelines}
    do:
      desc: Join two models, then decode and score the test split.
      meta: {gpu: true, on_head: [google]}
      cmd: python -m ringkas.stages pipeline ${key}
      deps:
        - ${root}/artifacts/${profile}/code/pipeline.json
        - ${root}/artifacts/${profile}/corpus/articles
        - ${root}/artifacts/${profile}/models/${item.first}
        - ${root}/artifacts/${profile}/models/${item.then}
        - ${root}/artifacts/${profile}/training/${item.first}
        - ${root}/artifacts/${profile}/training/${item.then}
      params: [seeds, evaluation, spending, "pipelines.${key}", decoding]
      outs:
        - ${root}/artifacts/${profile}/models/${key}
        - ${root}/artifacts/${profile}/training/${key}
        - ${root}/artifacts/${profile}/evaluation/${key}

  export:
    desc: Write the test documents with their ids, for other people's systems.
    cmd: python -m ringkas.stages export
    deps:
      - ${root}/artifacts/${profile}/code/export.json
      - ${root}/artifacts/${profile}/corpus/articles
    params: [evaluation]
    outs:
      - ${root}/artifacts/${profile}/export

  predictions:
    foreach: ${predictions}
    do:
      desc: Score a file of someone else's predictions.
      meta: {on_head: true}
      cmd: python -m ringkas.stages external ${key}
      deps:
        - ${root}/artifacts/${profile}/code/external.json
        - ${root}/artifacts/${profile}/corpus/articles
        - ${root}/${item.file}
      params: [evaluation, "predictions.${key}"]
      outs:
        - ${root}/artifacts/${profile}/evaluation/${key}

  hub_system:
    foreach: ${hub_systems}
    do:
      desc: Run and score a summarizer from Hugging Face.
      meta: {gpu: true, on_head: true}
      cmd: python -m ringkas.stages external ${key}
      deps:
        - ${root}/artifacts/${profile}/code/external.json
        - ${root}/artifacts/${profile}/corpus/articles
        - ${root}/artifacts/${profile}/folders
        - ${root}/artifacts/${profile}/models/translator
      params: [evaluation, folders, spending, round_trip.beam, "hub_systems.${key}"]
      outs:
        - ${root}/artifacts/${profile}/evaluation/${key}

  report:
    desc: Write the tables, the figures, the verdicts and the cards.
    meta: {on_head: true}
    cmd: python -m ringkas.stages report
    deps:
      - ${root}/artifacts/${profile}/code/report.json
      - ${root}/artifacts/${profile}/evaluation
      - ${root}/artifacts/${profile}/training
      - ${root}/artifacts/${profile}/models
      - ${root}/artifacts/${profile}/corpus/articles
      - ${root}/artifacts/${profile}/prepared/leakage.json
      - ${root}/artifacts/${profile}/vocabularies/vectors.json
    params:
      - params.yaml:
    outs:
      - ${root}/artifacts/${profile}/outputs.html
      - ${root}/artifacts/${profile}/about.json
      - ${root}/reports/${profile}/report.md: {cache: false}
      - ${root}/reports/${profile}/report.html: {cache: false}
      - ${root}/reports/${profile}/cards: {cache: false}
      - ${root}/reports/${profile}/figures: {cache: false}
      - ${root}/reports/${profile}/tables: {cache: false}
      - ${root}/reports/${profile}/scores.csv: {cache: false}
      - ${root}/reports/${profile}/curves.csv: {cache: false}
    metrics:
      - ${root}/reports/${profile}/metrics.json: {cache: false}

  track:
    desc: Log every result to MLflow.
    meta: {on_head: true}
    cmd: python -m ringkas.stages track
    deps:
      - ${root}/artifacts/${profile}/code/track.json
      - ${root}/artifacts/${profile}/evaluation
      - ${root}/artifacts/${profile}/training
      - ${root}/artifacts/${profile}/models
      - ${root}/reports/${profile}/cards
      - ${root}/reports/${profile}/report.html
      - ${root}/artifacts/${profile}/about.json
    params: [data.articles, models, variants, pipelines, warm_starts, predictions, hub_systems]
    outs:
      # `persist` keeps this stage out of the run cache: a restored file would log nothing.
      - ${root}/artifacts/${profile}/mlflow.json: {cache: false, persist: true}

plots:
  - ${root}/reports/${profile}/curves.csv:
      template: reports/plot_templates/curves.json
      title: Validation loss (${profile})
      x: step
      y: validation_loss
  - ${root}/reports/${profile}/scores.csv:
      template: reports/plot_templates/scores.json
      title: ROUGE-2 (${profile})
      x: value
      y: system
