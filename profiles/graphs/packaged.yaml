# The graph behind `make packaged`, which then copies the models into the package.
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

  selectors:
    desc: Train the selectors that the package carries, and write their cards.
    cmd: python -m ringkas.stages packaged
    deps:
      - ${root}/artifacts/${profile}/code/packaged.json
    params: [seeds, evaluation, selector, vietnews_articles]
    outs:
      - ${root}/artifacts/${profile}/models
