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
      - src/ringkas/models/wrapped.py
      - src/ringkas/text
    params:
      - viesum.profile.name
      - viesum.profile.requires
      - viesum.profile.corpora
      - viesum.profile.systems
    outs:
      - artifacts/viesum/${viesum.profile.name}/sources

  prepare:
    matrix:
      corpus: ${viesum.profile.corpora}
    desc: Read and count a corpus, and mark the test articles that train has too.
    meta: {at_home: true}
    wdir: ..
    cmd: python -m ringkas.stages.viesum.prepare ${item.corpus}
    deps:
      - artifacts/viesum/${viesum.profile.name}/sources/${item.corpus}.json
      - src/ringkas/stages/viesum/prepare.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/corpora
      - src/ringkas/text
    params:
      - viesum.profile.name
    outs:
      - artifacts/viesum/${viesum.profile.name}/corpus/${item.corpus}
      - artifacts/viesum/${viesum.profile.name}/statistics/${item.corpus}.json

  train:
    matrix:
      corpus: ${viesum.profile.corpora}
      system: ${viesum.profile.systems}
    desc: Train one system for each seed.
    meta: {gpu: true}
    wdir: ..
    cmd: python -m ringkas.stages.viesum.train ${item.corpus} ${item.system}
    deps:
      - artifacts/viesum/${viesum.profile.name}/sources/${item.corpus}.json
      - artifacts/viesum/${viesum.profile.name}/sources/${item.system}.json
      - artifacts/viesum/${viesum.profile.name}/corpus/${item.corpus}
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
      - viesum.profile.name
      - viesum.profile.systems.${item.system}
    outs:
      - artifacts/viesum/${viesum.profile.name}/models/${item.corpus}/${item.system}
      - artifacts/viesum/${viesum.profile.name}/training/${item.corpus}/${item.system}

  evaluate:
    matrix:
      corpus: ${viesum.profile.corpora}
      system: ${viesum.profile.systems}
    desc: Decode and score the test split.
    meta: {gpu: true}
    wdir: ..
    cmd: python -m ringkas.stages.viesum.evaluate ${item.corpus} ${item.system}
    deps:
      - artifacts/viesum/${viesum.profile.name}/corpus/${item.corpus}
      - artifacts/viesum/${viesum.profile.name}/models/${item.corpus}/${item.system}
      - artifacts/viesum/${viesum.profile.name}/training/${item.corpus}/${item.system}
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
      - viesum.profile.name
      - viesum.profile.test
      - viesum.profile.systems.${item.system}
    outs:
      - artifacts/viesum/${viesum.profile.name}/evaluation/${item.corpus}/${item.system}

  baselines:
    matrix:
      corpus: ${viesum.profile.corpora}
    desc: Score Unrelated, the leads and Oracle on the whole test split.
    wdir: ..
    cmd: python -m ringkas.stages.viesum.baselines ${item.corpus}
    deps:
      - artifacts/viesum/${viesum.profile.name}/sources/${item.corpus}.json
      - artifacts/viesum/${viesum.profile.name}/corpus/${item.corpus}
      - src/ringkas/stages/viesum/baselines.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/evaluation
      - src/ringkas/text
    params:
      - evaluation
      - viesum.profile.name
    outs:
      - artifacts/viesum/${viesum.profile.name}/evaluation/${item.corpus}/Unrelated
      - artifacts/viesum/${viesum.profile.name}/evaluation/${item.corpus}/Lead
      - artifacts/viesum/${viesum.profile.name}/evaluation/${item.corpus}/Lead_45_syllables
      - artifacts/viesum/${viesum.profile.name}/evaluation/${item.corpus}/Lead_1
      - artifacts/viesum/${viesum.profile.name}/evaluation/${item.corpus}/Lead_2
      - artifacts/viesum/${viesum.profile.name}/evaluation/${item.corpus}/Oracle

  report:
    desc: Write the tables, the figures, the verdicts and the cards.
    meta: {at_home: true}
    wdir: ..
    cmd: python -m ringkas.stages.viesum.report
    deps:
      - artifacts/viesum/${viesum.profile.name}/statistics
      - artifacts/viesum/${viesum.profile.name}/evaluation
      - artifacts/viesum/${viesum.profile.name}/training
      - artifacts/viesum/${viesum.profile.name}/models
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
    outs:
      - reports/viesum/${viesum.profile.name}/report.md: {cache: false}
      - reports/viesum/${viesum.profile.name}/report.html: {cache: false}
      - reports/viesum/${viesum.profile.name}/cards: {cache: false}
      - reports/viesum/${viesum.profile.name}/figures: {cache: false}
      - reports/viesum/${viesum.profile.name}/scores.csv: {cache: false}
      - reports/viesum/${viesum.profile.name}/curves.csv: {cache: false}
    metrics:
      - reports/viesum/${viesum.profile.name}/metrics.json: {cache: false}

  track:
    desc: Log every result to MLflow.
    meta: {at_home: true}
    wdir: ..
    cmd: python -m ringkas.stages.track viesum
    deps:
      - artifacts/viesum/${viesum.profile.name}/evaluation
      - artifacts/viesum/${viesum.profile.name}/training
      - artifacts/viesum/${viesum.profile.name}/models
      - reports/viesum/${viesum.profile.name}/cards
      - reports/viesum/${viesum.profile.name}/metrics.json
      - src/ringkas/stages/track.py
      - src/ringkas/common
      - src/ringkas/config
      - src/ringkas/models/folder.py
      - src/ringkas/tracking
    params:
      - viesum.profile
    outs:
      - artifacts/viesum/${viesum.profile.name}/mlflow.json: {cache: false, persist: true}
