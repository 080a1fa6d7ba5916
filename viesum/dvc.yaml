# The second pipeline, which `make viesum` runs. Its settings are under `viesum` in params.yaml.
vars:
  - ../params.yaml

stages:
  download:
    desc: Check the machine, fetch the corpora and the pretrained models, and note what is missing.
    meta: {at_home: true}
    wdir: ..
    cmd: python -m ringkas.stages.viesum.download
    deps:
      - src/ringkas/stages/viesum/download.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/corpora
      - src/ringkas/models/folder.py
      - src/ringkas/models/pretrained.py
      - src/ringkas/models/pretrained_text.py
      - src/ringkas/models/wrapped.py
      - src/ringkas/text
    params:
      - viesum.profile
      - local_models.viesum
      - viesum.matrix
      - viesum.profiles.${viesum.profile}.requires
      - viesum.profiles.${viesum.profile}.corpora
      - viesum.profiles.${viesum.profile}.systems
    outs:
      - artifacts/viesum/${viesum.profile}/sources

  prepare:
    matrix:
      corpus: ${viesum.matrix.corpora}
    desc: Read and count a corpus, and mark the test articles that train has too.
    meta: {at_home: true}
    wdir: ..
    cmd: python -m ringkas.stages.viesum.prepare ${item.corpus}
    deps:
      - artifacts/viesum/${viesum.profile}/sources/${item.corpus}.json
      - src/ringkas/stages/viesum/prepare.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/corpora
      - src/ringkas/text
    params:
      - viesum.profile
    outs:
      - artifacts/viesum/${viesum.profile}/corpus/${item.corpus}
      - artifacts/viesum/${viesum.profile}/statistics/${item.corpus}.json

  train:
    matrix:
      corpus: ${viesum.matrix.corpora}
      system: ${viesum.matrix.systems}
    desc: Train one system for each seed.
    meta: {gpu: true}
    wdir: ..
    cmd: python -m ringkas.stages.viesum.train ${item.corpus} ${item.system}
    deps:
      - artifacts/viesum/${viesum.profile}/sources/${item.corpus}.json
      - artifacts/viesum/${viesum.profile}/sources/${item.system}
      - artifacts/viesum/${viesum.profile}/corpus/${item.corpus}
      - src/ringkas/stages/viesum/train.py
      - src/ringkas/stages/viesum/learning.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/evaluation
      - src/ringkas/extraction
      - src/ringkas/inference
      - src/ringkas/models
      - src/ringkas/text
      - src/ringkas/training
    params:
      - seeds
      - viesum.profile
      - viesum.profiles.${viesum.profile}.systems.${item.system}
    outs:
      - artifacts/viesum/${viesum.profile}/models/${item.corpus}/${item.system}
      - artifacts/viesum/${viesum.profile}/training/${item.corpus}/${item.system}

  evaluate:
    matrix:
      corpus: ${viesum.matrix.corpora}
      system: ${viesum.matrix.systems}
    desc: Decode and score the test split.
    meta: {gpu: true}
    wdir: ..
    cmd: python -m ringkas.stages.viesum.evaluate ${item.corpus} ${item.system}
    deps:
      - artifacts/viesum/${viesum.profile}/corpus/${item.corpus}
      - artifacts/viesum/${viesum.profile}/models/${item.corpus}/${item.system}
      - artifacts/viesum/${viesum.profile}/training/${item.corpus}/${item.system}
      - src/ringkas/stages/viesum/evaluate.py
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
      - viesum.profile
      - viesum.profiles.${viesum.profile}.test
      - viesum.profiles.${viesum.profile}.systems.${item.system}
    outs:
      - artifacts/viesum/${viesum.profile}/evaluation/${item.corpus}/${item.system}

  baselines:
    matrix:
      corpus: ${viesum.matrix.corpora}
    desc: Score Unrelated, Blind, the leads and Oracle on the whole test split.
    wdir: ..
    cmd: python -m ringkas.stages.viesum.baselines ${item.corpus}
    deps:
      - artifacts/viesum/${viesum.profile}/sources/${item.corpus}.json
      - artifacts/viesum/${viesum.profile}/corpus/${item.corpus}
      - src/ringkas/stages/viesum/baselines.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/evaluation
      - src/ringkas/text
    params:
      - evaluation
      - viesum.profile
    outs:
      - artifacts/viesum/${viesum.profile}/evaluation/${item.corpus}/Unrelated
      - artifacts/viesum/${viesum.profile}/evaluation/${item.corpus}/Blind
      - artifacts/viesum/${viesum.profile}/evaluation/${item.corpus}/Blind_ascii
      - artifacts/viesum/${viesum.profile}/evaluation/${item.corpus}/Lead
      - artifacts/viesum/${viesum.profile}/evaluation/${item.corpus}/Lead_45_syllables
      - artifacts/viesum/${viesum.profile}/evaluation/${item.corpus}/Lead_1
      - artifacts/viesum/${viesum.profile}/evaluation/${item.corpus}/Lead_2
      - artifacts/viesum/${viesum.profile}/evaluation/${item.corpus}/Oracle

  report:
    desc: Write the tables, the figures, the verdicts and the cards.
    meta: {at_home: true}
    wdir: ..
    cmd: python -m ringkas.stages.viesum.report
    deps:
      - artifacts/viesum/${viesum.profile}/statistics
      - artifacts/viesum/${viesum.profile}/evaluation
      - artifacts/viesum/${viesum.profile}/training
      - artifacts/viesum/${viesum.profile}/models
      - src/ringkas/stages/viesum/report.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/corpora/credits.py
      - src/ringkas/evaluation
      - src/ringkas/models/folder.py
      - src/ringkas/reporting
      - src/ringkas/text
    params:
      - seeds
      - evaluation
      - viesum.claims
      - viesum.profile
      - viesum.profiles.${viesum.profile}
    outs:
      - reports/viesum/${viesum.profile}/report.md: {cache: false}
      - reports/viesum/${viesum.profile}/report.html: {cache: false}
      - reports/viesum/${viesum.profile}/cards: {cache: false}
      - reports/viesum/${viesum.profile}/figures: {cache: false}
      - reports/viesum/${viesum.profile}/scores.csv: {cache: false}
      - reports/viesum/${viesum.profile}/curves.csv: {cache: false}
    metrics:
      - reports/viesum/${viesum.profile}/metrics.json: {cache: false}

  track:
    desc: Log every result to MLflow.
    meta: {at_home: true}
    wdir: ..
    cmd: python -m ringkas.stages.track viesum
    deps:
      - artifacts/viesum/${viesum.profile}/evaluation
      - artifacts/viesum/${viesum.profile}/training
      - artifacts/viesum/${viesum.profile}/models
      - reports/viesum/${viesum.profile}/cards
      - reports/viesum/${viesum.profile}/metrics.json
      - src/ringkas/stages/track.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/models/folder.py
      - src/ringkas/tracking
    params:
      - viesum.profile
      - viesum.profiles.${viesum.profile}
    outs:
      - artifacts/viesum/${viesum.profile}/mlflow.json: {cache: false, persist: true}
