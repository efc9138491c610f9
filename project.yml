title: spacy_hudep
description: >
  Rebuild the shipped Hungarian pipeline, its teacher, the two papers' experiments and the
  benchmark. Install the package with its `train` extra first; docs/training.md has the rest.

vars:
  # A folder or URL with a copy of each corpus's repository. Empty means the upstream addresses.
  mirror: ""
  steps: 20000
  refine_steps: 6000
  # Distilling your own text: a file with a paragraph on each line, and any teacher pipeline.
  text: my-text.txt
  teacher: training/teacher/1/model-last
  transformer: FacebookAI/xlm-roberta-large
  gpu: -1
  # The subword and word vectors. The teacher workflow rebuilds them in training/vectors.
  vectors: spacy_hudep/trained/vocab
  treebank: assets/downloads/UD_Hungarian-Szeged
  run: python -m spacy_hudep

directories: [assets, corpus, training, metrics, packages]

workflows:
  all: [download, convert, build-lexicon, unpack-labels, train-senter, train, refine, assemble, evaluate, package]
  teacher: [download, convert, teacher-1, teacher-2, teacher-3, teacher-4, label-corpora, pack-labels, build-vectors]
  distil: [download, convert, build-lexicon, unpack-labels, label-text, train-senter, train, refine, assemble, package]
  compare-parsers: [download, convert, run-lightweight-parsers]
  huspacy-baseline: [download, convert, run-huspacy]
  second-language: [download, convert, run-turkish]
  benchmark: [download, convert, run-benchmark]

commands:
  - name: download
    help: Fetch the corpora at their pinned commits, and verify their checksums.
    script:
      - ${vars.run}.corpora.download assets/downloads --mirror=${vars.mirror}

  - name: convert
    help: Write the corpora as .spacy, CoNLL-U and text files.
    script:
      - ${vars.run}.corpora.convert assets/downloads corpus
      - ${vars.run}.corpora.documents data/documents corpus/documents
    deps: [assets/downloads, data/treebank, data/paradigms.json, data/documents, spacy_hudep/corpora/convert.py, spacy_hudep/corpora/tag_conventions.py]
    outputs: [corpus/ud, corpus/treebank, corpus/nerkor, corpus/tatoeba, corpus/paradigms, corpus/ontonotes, corpus/parlamint, corpus/text, corpus/turkish, corpus/documents]

  - name: build-lexicon
    help: Compile the Hunspell dictionary, Wiktionary's words and the lists of names.
    script:
      - ${vars.run}.corpora.lexicon_table assets/downloads training/lexicon
    deps: [assets/downloads, data/names, spacy_hudep/corpora/dictionary_pieces.py]
    outputs: [training/lexicon]

  - name: unpack-labels
    help: Join the teachers' committed labels with the text of the corpora.
    script:
      - ${vars.run}.training.packed_labels unpack corpus/nerkor/train data/labels/nerkor.xz corpus/labelled/nerkor
      - ${vars.run}.training.packed_labels unpack corpus/parlamint/train.txt data/labels/parlamint.xz corpus/labelled/parlamint
    deps: [data/labels, corpus/nerkor/train, corpus/parlamint/train.txt]
    outputs: [corpus/labelled/nerkor, corpus/labelled/parlamint]

  - name: label-text
    help: Label your own text with a teacher, and add it to the training data.
    script:
      - ${vars.run} label "${vars.teacher}" "${vars.text}" corpus/labelled/own --gpu-id ${vars.gpu}

  - name: build-spelling-tables
    help: Rewrite the committed tables of known spellings and preverbs.
    script:
      - ${vars.run}.corpora.attested_tables corpus/nerkor/train corpus/parlamint/train.txt assets/downloads/dictionaries/hu_HU/hu_HU.dic

  - name: train-senter
    help: Train the sentence segmenter.
    script:
      - python -m spacy train configs/senter.cfg -o training/senter
    deps: [configs/senter.cfg, corpus/documents, corpus/nerkor, corpus/text]
    outputs: [training/senter/model-last]

  - name: train
    help: Train the encoder, the morphologizer, the parser and the entity recognizer.
    script:
      - python -m spacy train configs/pipeline.cfg -o training/network --paths.senter training/senter/model-last --paths.subwords ${vars.vectors} --training.max_steps ${vars.steps}
    deps: [configs/pipeline.cfg, corpus/ud, corpus/labelled, training/senter/model-last, "${vars.vectors}"]
    outputs: [training/network/model-last]

  - name: refine
    help: Train the same network further, on text with made-up names.
    script:
      - python -m spacy train configs/refine.cfg -o training/refined --paths.subwords ${vars.vectors} --training.max_steps ${vars.refine_steps}
    deps: [configs/refine.cfg, training/network/model-last]
    outputs: [training/refined/model-last]

  - name: assemble
    help: Add the lemmatizer, and store the weights in half precision.
    script:
      - ${vars.run}.training.release assemble training/refined/model-last training/pipeline --lemmas corpus/nerkor/train --lexicon training/lexicon --meta data/meta.json
    deps: [training/refined/model-last, corpus/nerkor/train, training/lexicon, data/meta.json]
    outputs: [training/pipeline/parser, training/pipeline/lemmatizer]

  - name: evaluate
    help: Score the pipeline on the test sets with udeval, and record that in its meta.json.
    script:
      - ${vars.run}.evaluation.official training/pipeline metrics/pipeline.json --gold corpus/ud/test.conllu --unedited ${vars.treebank}/hu_szeged-ud-test.conllu --nerkor corpus/nerkor/test
      - ${vars.run}.training.release record training/pipeline metrics/pipeline.json

  - name: package
    help: Build the pipeline as the wheel hu_hudep.
    script:
      - python -m spacy package training/pipeline packages --build wheel --force

  - name: teacher-1
    help: Fine-tune the transformer pipeline, and score it. Needs the transformer extra.
    script:
      - python -m spacy train configs/transformer.cfg -o training/teacher/1 --gpu-id ${vars.gpu} --components.tok2vec.model.name ${vars.transformer} --system.seed 0
      - ${vars.run}.evaluation.official training/teacher/1/model-last metrics/transformer.json --gold corpus/ud/test.conllu --nerkor corpus/nerkor/test
    deps: [configs/transformer.cfg]
    outputs: [training/teacher/1/model-last/meta.json]

  - name: teacher-2
    help: The same with another seed.
    script:
      - python -m spacy train configs/transformer.cfg -o training/teacher/2 --gpu-id ${vars.gpu} --components.tok2vec.model.name ${vars.transformer} --system.seed 1
    deps: [configs/transformer.cfg]
    outputs: [training/teacher/2/model-last/meta.json]

  - name: teacher-3
    help: The same with a third seed.
    script:
      - python -m spacy train configs/transformer.cfg -o training/teacher/3 --gpu-id ${vars.gpu} --components.tok2vec.model.name ${vars.transformer} --system.seed 2
    deps: [configs/transformer.cfg]
    outputs: [training/teacher/3/model-last/meta.json]

  - name: teacher-4
    help: The same with the list-based parser in place of the spanning tree.
    script:
      - python -m spacy train configs/transformer.cfg -o training/teacher/4 --gpu-id ${vars.gpu} --components.tok2vec.model.name ${vars.transformer} --components.parser.model.classifier.@architectures spacy_hudep.PrecomputedClassifier.v1 --components.parser.model.classifier.hidden_width 128
    deps: [configs/transformer.cfg]
    outputs: [training/teacher/4/model-last/meta.json]

  - name: label-corpora
    help: Let each teacher label NerKor's training part and ParlaMint before 2020. It resumes.
    script:
      - ${vars.run} label training/teacher/1/model-last corpus/nerkor/train training/teacher/1/nerkor --gpu-id ${vars.gpu}
      - ${vars.run} label training/teacher/1/model-last corpus/parlamint/train.txt training/teacher/1/parlamint --gpu-id ${vars.gpu}
      - ${vars.run} label training/teacher/2/model-last corpus/nerkor/train training/teacher/2/nerkor --gpu-id ${vars.gpu}
      - ${vars.run} label training/teacher/2/model-last corpus/parlamint/train.txt training/teacher/2/parlamint --gpu-id ${vars.gpu}
      - ${vars.run} label training/teacher/3/model-last corpus/nerkor/train training/teacher/3/nerkor --gpu-id ${vars.gpu}
      - ${vars.run} label training/teacher/3/model-last corpus/parlamint/train.txt training/teacher/3/parlamint --gpu-id ${vars.gpu}
      - ${vars.run} label training/teacher/4/model-last corpus/nerkor/train training/teacher/4/nerkor --gpu-id ${vars.gpu}
      - ${vars.run} label training/teacher/4/model-last corpus/parlamint/train.txt training/teacher/4/parlamint --gpu-id ${vars.gpu}

  - name: pack-labels
    help: Store the teachers' labels without the text.
    script:
      - ${vars.run}.training.packed_labels pack corpus/nerkor/train data/labels/nerkor.xz training/teacher/1/nerkor training/teacher/2/nerkor training/teacher/3/nerkor training/teacher/4/nerkor
      - ${vars.run}.training.packed_labels pack corpus/parlamint/train.txt data/labels/parlamint.xz training/teacher/1/parlamint training/teacher/2/parlamint training/teacher/3/parlamint training/teacher/4/parlamint

  - name: build-vectors
    help: Rebuild the subword vectors and the word vectors.
    script:
      - ${vars.run}.corpora.subword_table training/vectors corpus/nerkor/train corpus/parlamint/train.txt corpus/ud/train.spacy
      - ${vars.run}.corpora.stem_table training/vectors corpus/ud/train.spacy corpus/nerkor/train corpus/parlamint/train.txt

  - name: run-lightweight-parsers
    help: The 2021 paper's tables and figures.
    script:
      - python -m experiments.lightweight configs corpus/ud training/lightweight metrics/lightweight

  - name: run-huspacy
    help: The 2022 paper's tables, with the stock parser and with ours.
    script:
      - python -m experiments.huspacy configs/huspacy.cfg corpus training/huspacy metrics/huspacy.json metrics/huspacy-curves.png

  - name: run-turkish
    help: Our parser against spaCy's efficiency parser on UD Turkish-IMST.
    script:
      - python -m experiments.second_language configs/parser.cfg corpus/turkish assets/downloads/UD_Turkish-IMST/tr_imst-ud-test.conllu training/second-language metrics/second-language.json

  - name: run-benchmark
    help: Speed and memory beside three peers. Needs the benchmark extra and an idle machine.
    script:
      - python -m experiments.benchmark corpus training/benchmark metrics/benchmark.json --plot metrics/speed.png
