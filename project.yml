title: spacy_hudep
description: >
  Rebuild the shipped Hungarian pipeline, its teacher, the two papers' experiments and the
  benchmark. Install the package with its `train` extra first; docs/training.md has the rest.

vars:
  # A folder or URL with a copy of each corpus's repository. Empty means the upstream addresses.
  mirror: ""
  steps: 26000
  senter_steps: 4000
  # Distilling your own text: a file with a paragraph on each line, and any teacher pipeline.
  text: my-text.txt
  teacher: training/teacher/model-last
  transformer: FacebookAI/xlm-roberta-base
  gpu: -1
  # The subword and word vectors. The teacher workflow rebuilds them in training/vectors.
  vectors: spacy_hudep/trained/vocab
  treebank: assets/downloads/UD_Hungarian-Szeged
  run: python -m spacy_hudep

directories: [assets, corpus, training, metrics, packages]

workflows:
  all: [download, convert, build-lexicon, unpack-labels, train-senter, train, assemble, evaluate, package]
  treebank: [download, convert, unpack-labels, fine-tune]
  teacher: [download, convert, train-senter, train-teacher, label-corpora, pack-labels, build-vectors]
  distil: [download, convert, build-lexicon, unpack-labels, label-text, train-senter, train, assemble, package]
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
    outputs: [corpus/ud, corpus/treebank, corpus/nerkor, corpus/openings, corpus/tatoeba, corpus/paradigms, corpus/wiktionary, corpus/ontonotes, corpus/parlamint, corpus/text, corpus/turkish, corpus/documents]

  - name: build-lexicon
    help: Compile the Hunspell dictionary, Wiktionary's words and the lists of names.
    script:
      - ${vars.run}.corpora.lexicon_table assets/downloads training/lexicon
    deps: [assets/downloads, data/names, spacy_hudep/corpora/dictionary_pieces.py]
    outputs: [training/lexicon]

  - name: unpack-labels
    help: Join the teacher's committed labels with the text of the corpora.
    script:
      - ${vars.run}.training.packed_labels unpack corpus/nerkor/train data/labels/nerkor.xz corpus/labelled/nerkor
      - ${vars.run}.training.packed_labels unpack corpus/documents/train.spacy data/labels/documents.xz corpus/labelled/documents
      - ${vars.run}.training.packed_labels unpack corpus/documents/web.spacy data/labels/web.xz corpus/labelled/web
      - ${vars.run}.training.packed_labels unpack corpus/text/train/hurte.txt data/labels/hurte.xz corpus/labelled/hurte
      - ${vars.run}.training.packed_labels unpack corpus/tatoeba/train.spacy data/labels/tatoeba.xz corpus/labelled/text/tatoeba
      - ${vars.run}.training.packed_labels unpack corpus/parlamint/train.txt data/labels/parlamint.xz corpus/labelled/text/parlamint
      - ${vars.run}.training.packed_labels unpack corpus/text/train/husst.txt data/labels/husst.xz corpus/labelled/text/husst
      - ${vars.run}.training.packed_labels unpack corpus/text/train/exams.txt data/labels/exams.xz corpus/labelled/text/exams
    deps: [data/labels, corpus/nerkor/train, corpus/documents, corpus/tatoeba, corpus/parlamint, corpus/text]
    outputs: [corpus/labelled/nerkor, corpus/labelled/documents, corpus/labelled/web, corpus/labelled/hurte]

  - name: label-text
    help: Label your own text with a teacher, and add it to the training data.
    script:
      - ${vars.run} label "${vars.teacher}" "${vars.text}" corpus/labelled/text/own --gpu-id ${vars.gpu}

  - name: build-spelling-tables
    help: Rewrite the committed tables of known spellings and preverbs.
    script:
      - ${vars.run}.corpora.attested_tables corpus/nerkor/train corpus/parlamint/train.txt assets/downloads/dictionaries/hu_HU/hu_HU.dic

  - name: train-senter
    help: Train the sentence segmenter.
    script:
      - python -m spacy train configs/senter.cfg -o training/senter --training.max_steps ${vars.senter_steps}
    deps: [configs/senter.cfg, corpus/documents, corpus/nerkor, corpus/text]
    outputs: [training/senter/model-last]

  - name: train
    help: Train the encoder, the morphologizer, the parser and the entity recognizers. It resumes.
    script:
      - ${vars.run}.training.resumable configs/pipeline.cfg training/network --set paths.senter=training/senter/model-last --set paths.subwords=${vars.vectors} --set paths.lexicon=training/lexicon --set training.max_steps=${vars.steps}
    deps: [configs/pipeline.cfg, corpus/treebank/train, corpus/paradigms, corpus/openings, corpus/labelled, data/names, training/lexicon, training/senter/model-last, "${vars.vectors}"]
    outputs: [training/network/model-last]

  - name: assemble
    help: Finish ontonotes, add the lemmatizer, store the weights in half precision, and calibrate the confidences.
    script:
      - ${vars.run}.training.release assemble training/network/model-last training/pipeline --lemmas corpus/nerkor/train --lemmas corpus/treebank/train --lemmas corpus/tatoeba --lemmas corpus/wiktionary --lexicon training/lexicon --meta data/meta.json --dev corpus --spans corpus/ontonotes/train
    deps: [training/network/model-last, corpus/nerkor, corpus/treebank, corpus/tatoeba, corpus/wiktionary, corpus/ontonotes, training/lexicon, data/meta.json]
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

  - name: fine-tune
    help: Fine-tune the shipped pipeline on UD Hungarian-Szeged, which is non-commercial, and score it.
    script:
      - python -m spacy train configs/treebank.cfg -o training/fine-tuned
      - ${vars.run}.evaluation.official training/fine-tuned/model-last metrics/fine-tuned.json --gold corpus/ud/test.conllu --nerkor corpus/nerkor/test
    deps: [configs/treebank.cfg, corpus/ud]
    outputs: [training/fine-tuned/model-last]

  - name: train-teacher
    help: Fine-tune the transformer pipeline, and score it. Needs the transformer extra. It resumes.
    script:
      - ${vars.run}.training.resumable configs/transformer.cfg training/teacher --gpu-id ${vars.gpu} --set components.tok2vec.model.name=${vars.transformer} --set paths.senter=training/senter/model-last
      - ${vars.run}.evaluation.official training/teacher/model-last metrics/teacher.json --gold corpus/ud/test.conllu --nerkor corpus/nerkor/test
    deps: [configs/transformer.cfg, corpus/treebank/train, corpus/nerkor/train]
    outputs: [training/teacher/model-last/meta.json]

  - name: label-corpora
    help: Let the teacher fill in what the training texts lack. It resumes.
    script:
      - ${vars.run} label --gpu-id ${vars.gpu} training/teacher/model-last corpus/nerkor/train training/labelled/nerkor
      - ${vars.run} label --gpu-id ${vars.gpu} training/teacher/model-last corpus/documents/train.spacy training/labelled/documents
      - ${vars.run} label --gpu-id ${vars.gpu} training/teacher/model-last corpus/documents/web.spacy training/labelled/web
      - ${vars.run} label --gpu-id ${vars.gpu} training/teacher/model-last corpus/text/train/hurte.txt training/labelled/hurte
      - ${vars.run} label --gpu-id ${vars.gpu} training/teacher/model-last corpus/tatoeba/train.spacy training/labelled/tatoeba
      - ${vars.run} label --gpu-id ${vars.gpu} training/teacher/model-last corpus/parlamint/train.txt training/labelled/parlamint
      - ${vars.run} label --gpu-id ${vars.gpu} training/teacher/model-last corpus/text/train/husst.txt training/labelled/husst
      - ${vars.run} label --gpu-id ${vars.gpu} training/teacher/model-last corpus/text/train/exams.txt training/labelled/exams

  - name: pack-labels
    help: Store the teacher's labels without the text.
    script:
      - ${vars.run}.training.packed_labels pack corpus/nerkor/train data/labels/nerkor.xz training/labelled/nerkor
      - ${vars.run}.training.packed_labels pack corpus/documents/train.spacy data/labels/documents.xz training/labelled/documents
      - ${vars.run}.training.packed_labels pack corpus/documents/web.spacy data/labels/web.xz training/labelled/web
      - ${vars.run}.training.packed_labels pack corpus/text/train/hurte.txt data/labels/hurte.xz training/labelled/hurte
      - ${vars.run}.training.packed_labels pack corpus/tatoeba/train.spacy data/labels/tatoeba.xz training/labelled/tatoeba
      - ${vars.run}.training.packed_labels pack corpus/parlamint/train.txt data/labels/parlamint.xz training/labelled/parlamint
      - ${vars.run}.training.packed_labels pack corpus/text/train/husst.txt data/labels/husst.xz training/labelled/husst
      - ${vars.run}.training.packed_labels pack corpus/text/train/exams.txt data/labels/exams.xz training/labelled/exams

  - name: build-vectors
    help: Rebuild the word vectors. The subword table stays, since saved pipelines need it.
    script:
      - ${vars.run}.corpora.stem_table training/vectors corpus/nerkor/train corpus/tatoeba/train.spacy corpus/parlamint/train.txt corpus/text/train/hurte.txt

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
    help: Speed and memory beside release 0.1.0 and three peers. Needs the benchmark extra and an idle machine.
    script:
      - python -m experiments.benchmark corpus training/benchmark metrics/benchmark.json --plot metrics/speed.png
