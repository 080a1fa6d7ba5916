"""Summaries of English that people wrote, beside their sources, to be read for wrong facts.

`python -m benchmarks.reading PROFILE`, after that profile's `ringkas` stage. A document is a run
of sentences from ALT's held-out articles, whose file does not mark where an article ends.
"""

import sys

from ringkas.common.workspace import Workspace
from ringkas.corpora.alt import read_alt
from ringkas.corpora.downloads import fetch
from ringkas.corpora.sources import PARALLEL
from ringkas.summarization.summarizer import Summarizer

DOCUMENTS = 30


def main(profile: str) -> None:
    sentences = [pair["sentence_eng"] for pair in read_alt(map(fetch, PARALLEL["alt"]))[1]]
    size = len(sentences) // DOCUMENTS
    documents = [" ".join(sentences[n * size : (n + 1) * size]) for n in range(DOCUMENTS)]
    summarizer = Summarizer.load(Workspace(profile).model("Ringkas"))
    for number, summary in enumerate(summarizer.explain(documents), 1):
        print(f"\n{number}.", *summary.notes)
        for sentence in summary.sentences:
            print(f"   {sentence.source}\n   > {sentence.text}")


if __name__ == "__main__":
    main(sys.argv[1])
