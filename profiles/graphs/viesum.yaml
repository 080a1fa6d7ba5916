# VieSum's graph. The top dvc.yaml explains `code` and `meta`.
stages:
  code:
    desc: Fingerprint the code that each stage imports.
    meta: {on_head: true}
    cmd: python -m ringkas.stages code
    deps:
      - ${root}/src/ringkas
    params: [folders]
    outs:
      - ${root}/artifacts/viesum/${profile}/code
      - ${root}/artifacts/viesum/${profile}/folders/names

  folder:
    foreach: ${folders}
    do:
      desc: Fingerprint a model on disk.
      meta: {on_head: true}
      wdir: ${root}  # where the user's paths start
      cmd: python -m ringkas.stages.folder "${item}" artifacts/viesum/${profile}/folders/${key}.json
      deps:
        - ${item}
      outs:
        - artifacts/viesum/${profile}/folders/${key}.json

  download:
    desc: Check the machine, fetch the corpora and the pretrained models, and note what is missing.
    meta: {on_head: true}
    cmd: python -m ringkas.stages viesum.download
    deps:
      - ${root}/artifacts/viesum/${profile}/code/viesum/download.json
      - ${root}/artifacts/viesum/${profile}/folders
    params: [requires, corpora, systems, folders]
    outs:
      - ${root}/artifacts/viesum/${profile}/sources

  prepare:
    matrix: {corpus: "${corpora}"}
    desc: Read and count a corpus, and mark the test articles that train has too.
    meta: {on_head: true}
    cmd: python -m ringkas.stages viesum.prepare ${item.corpus}
    deps:
      - ${root}/artifacts/viesum/${profile}/code/viesum/prepare.json
      - ${root}/artifacts/viesum/${profile}/sources/${item.corpus}.json
    outs:
      - ${root}/artifacts/viesum/${profile}/corpus/${item.corpus}
      - ${root}/artifacts/viesum/${profile}/statistics/${item.corpus}.json

  train:
    matrix: {corpus: "${corpora}", system: "${systems}"}
    desc: Train one system for each seed.
    meta: {gpu: true}
    cmd: python -m ringkas.stages viesum.train ${item.corpus} ${item.system}
    deps:
      - ${root}/artifacts/viesum/${profile}/code/viesum/train.json
      - ${root}/artifacts/viesum/${profile}/sources/${item.corpus}.json
      - ${root}/artifacts/viesum/${profile}/sources/${item.system}
      - ${root}/artifacts/viesum/${profile}/corpus/${item.corpus}
    params: [seeds, "systems.${item.system}"]
    outs:
      - ${root}/artifacts/viesum/${profile}/models/${item.corpus}/${item.system}
      - ${root}/artifacts/viesum/${profile}/training/${item.corpus}/${item.system}

  evaluate:
    matrix: {corpus: "${corpora}", system: "${systems}"}
    desc: Decode and score the test split.
    meta: {gpu: true}
    cmd: python -m ringkas.stages evaluate ${item.corpus}/${item.system}
    deps:
      - ${root}/artifacts/viesum/${profile}/code/evaluate.json
      - ${root}/artifacts/viesum/${profile}/corpus/${item.corpus}
      - ${root}/artifacts/viesum/${profile}/models/${item.corpus}/${item.system}
      - ${root}/artifacts/viesum/${profile}/training/${item.corpus}/${item.system}
    params: [seeds, evaluation, test, "systems.${item.system}"]
    outs:
      - ${root}/artifacts/viesum/${profile}/evaluation/${item.corpus}/${item.system}

  baselines:
    matrix: {corpus: "${corpora}"}
    desc: Score Unrelated, Blind, the leads and Oracle on the whole test split.
    cmd: python -m ringkas.stages baselines ${item.corpus}
    deps:
      - ${root}/artifacts/viesum/${profile}/code/baselines.json
      - ${root}/artifacts/viesum/${profile}/corpus/${item.corpus}
    params: [evaluation]
    outs:
      - ${root}/artifacts/viesum/${profile}/evaluation/${item.corpus}/Unrelated
      - ${root}/artifacts/viesum/${profile}/evaluation/${item.corpus}/Blind
      - ${root}/artifacts/viesum/${profile}/evaluation/${item.corpus}/Blind_ascii
      - ${root}/artifacts/viesum/${profile}/evaluation/${item.corpus}/Lead
      - ${root}/artifacts/viesum/${profile}/evaluation/${item.corpus}/Lead_45_syllables
      - ${root}/artifacts/viesum/${profile}/evaluation/${item.corpus}/Lead_1
      - ${root}/artifacts/viesum/${profile}/evaluation/${item.corpus}/Lead_2
      - ${root}/artifacts/viesum/${profile}/evaluation/${item.corpus}/Oracle

  export:
    matrix: {corpus: "${corpora}"}
    desc: Write the test documents with their ids, for other people's systems.
    cmd: python -m ringkas.stages export ${item.corpus}
    deps:
      - ${root}/artifacts/viesum/${profile}/code/export.json
      - ${root}/artifacts/viesum/${profile}/corpus/${item.corpus}
    params: [evaluation]
    outs:
      - ${root}/artifacts/viesum/${profile}/export/${item.corpus}

  predictions:
    foreach: ${predictions}
    do:
      desc: Score a file of someone else's predictions.
      meta: {on_head: true}
      cmd: python -m ringkas.stages external ${item.corpus}/${key}
      deps:
        - ${root}/artifacts/viesum/${profile}/code/external.json
        - ${root}/artifacts/viesum/${profile}/corpus/${item.corpus}
        - ${root}/${item.file}
      params: [evaluation, "predictions.${key}"]
      outs:
        - ${root}/artifacts/viesum/${profile}/evaluation/${item.corpus}/${key}

  hub_system:
    foreach: ${hub_systems}
    do:
      desc: Run and score a summarizer from Hugging Face.
      meta: {gpu: true, on_head: true}
      cmd: python -m ringkas.stages external ${item.corpus}/${key}
      deps:
        - ${root}/artifacts/viesum/${profile}/code/external.json
        - ${root}/artifacts/viesum/${profile}/corpus/${item.corpus}
        - ${root}/artifacts/viesum/${profile}/folders
      params: [evaluation, folders, "hub_systems.${key}"]
      outs:
        - ${root}/artifacts/viesum/${profile}/evaluation/${item.corpus}/${key}

  report:
    desc: Write the tables, the figures, the verdicts and the cards.
    meta: {on_head: true}
    cmd: python -m ringkas.stages report
    deps:
      - ${root}/artifacts/viesum/${profile}/code/report.json
      - ${root}/artifacts/viesum/${profile}/evaluation
      - ${root}/artifacts/viesum/${profile}/training
      - ${root}/artifacts/viesum/${profile}/models
      - ${root}/artifacts/viesum/${profile}/statistics
      - ${root}/artifacts/viesum/${profile}/corpus
    params:
      - params.yaml:
    outs:
      - ${root}/artifacts/viesum/${profile}/outputs.html
      - ${root}/artifacts/viesum/${profile}/about.json
      - ${root}/reports/viesum/${profile}/report.md: {cache: false}
      - ${root}/reports/viesum/${profile}/report.html: {cache: false}
      - ${root}/reports/viesum/${profile}/cards: {cache: false}
      - ${root}/reports/viesum/${profile}/figures: {cache: false}
      - ${root}/reports/viesum/${profile}/tables: {cache: false}
      - ${root}/reports/viesum/${profile}/scores.csv: {cache: false}
      - ${root}/reports/viesum/${profile}/curves.csv: {cache: false}
    metrics:
      - ${root}/reports/viesum/${profile}/metrics.json: {cache: false}

  track:
    desc: Log every result to MLflow.
    meta: {on_head: true}
    cmd: python -m ringkas.stages track
    deps:
      - ${root}/artifacts/viesum/${profile}/code/track.json
      - ${root}/artifacts/viesum/${profile}/evaluation
      - ${root}/artifacts/viesum/${profile}/training
      - ${root}/artifacts/viesum/${profile}/models
      - ${root}/reports/viesum/${profile}/cards
      - ${root}/reports/viesum/${profile}/report.html
      - ${root}/artifacts/viesum/${profile}/about.json
    params: [corpora, systems, predictions, hub_systems]
    outs:
      # `persist` keeps this stage out of the run cache: a restored file would log nothing.
      - ${root}/artifacts/viesum/${profile}/mlflow.json: {cache: false, persist: true}
