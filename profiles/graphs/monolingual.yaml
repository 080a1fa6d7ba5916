# The graph for your own articles in one language. The top dvc.yaml explains `code` and `meta`.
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

  prepare:
    desc: Read and split your articles.
    meta: {on_head: true}
    wdir: ${root}  # where the user's paths start
    cmd: cd profiles/${profile} && python -m ringkas.stages monolingual.prepare
    deps:
      - artifacts/${profile}/code/monolingual/prepare.json
      - ${corpus.path}
    params:
      - profiles/${profile}/params.yaml: [requires, corpus]
    outs:
      - artifacts/${profile}/corpus/articles
      - artifacts/${profile}/corpus/counts.json

  ringkas:
    desc: Train the sentence selector.
    cmd: python -m ringkas.stages monolingual.ringkas
    deps:
      - ${root}/artifacts/${profile}/code/monolingual/ringkas.json
      - ${root}/artifacts/${profile}/corpus/articles
    params: [seeds, corpus.language, selector]
    outs:
      - ${root}/artifacts/${profile}/models/Ringkas
      - ${root}/artifacts/${profile}/training/Ringkas

  evaluate_ringkas:
    desc: Summarize and score the test split.
    cmd: python -m ringkas.stages evaluate Ringkas
    deps:
      - ${root}/artifacts/${profile}/code/evaluate.json
      - ${root}/artifacts/${profile}/corpus/articles
      - ${root}/artifacts/${profile}/models/Ringkas
      - ${root}/artifacts/${profile}/training/Ringkas
    params: [seeds, evaluation, corpus.language]
    outs:
      - ${root}/artifacts/${profile}/evaluation/Ringkas

  baselines:
    desc: Score Unrelated, Blind, Lead and Oracle.
    cmd: python -m ringkas.stages baselines
    deps:
      - ${root}/artifacts/${profile}/code/baselines.json
      - ${root}/artifacts/${profile}/corpus/articles
    params: [evaluation, corpus.language]
    outs:
      - ${root}/artifacts/${profile}/evaluation/Unrelated
      - ${root}/artifacts/${profile}/evaluation/Blind
      - ${root}/artifacts/${profile}/evaluation/Lead
      - ${root}/artifacts/${profile}/evaluation/Oracle

  export:
    desc: Write the test documents with their ids, for other people's systems.
    cmd: python -m ringkas.stages export
    deps:
      - ${root}/artifacts/${profile}/code/export.json
      - ${root}/artifacts/${profile}/corpus/articles
    params: [evaluation, corpus.language]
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
      params: [evaluation, corpus.language, "predictions.${key}"]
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
      params: [evaluation, corpus.language, folders, "hub_systems.${key}"]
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
      - ${root}/artifacts/${profile}/corpus/counts.json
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
    params: [predictions, hub_systems]
    outs:
      # `persist` keeps this stage out of the run cache: a restored file would log nothing.
      - ${root}/artifacts/${profile}/mlflow.json: {cache: false, persist: true}
