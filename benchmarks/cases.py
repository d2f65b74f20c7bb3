"""What the matrix times. A name in braces is one of ``Inputs``, and ``pf.`` starts a call from Python."""

import re
from typing import NamedTuple

from benchmarks.tables import SHAPES

_NOT_STREAMED = {"names", "million", "targets", "pairs", "lm", "static"}
_TABLE_OF = {"ini": "joined", "plain-ini": "plain", "unpacked": "plain", "unpacked-text": "text"}


class Case(NamedTuple):
    """``share`` scales the input down, for commands that run a tagger or a metric."""

    name: str
    command: str
    share: float = 1

    @property
    def named(self) -> list[str]:
        """The inputs in the command."""
        return re.findall(r"\{([\w-]+)}", self.command)

    @property
    def streamed(self) -> tuple[str, ...]:
        """The files whose copying is the yardstick."""
        return tuple(_TABLE_OF.get(name, name) for name in self.named if name not in _NOT_STREAMED)


_COUNT = "phrasefeat add-count --scheme NE+VAA+NN"
_SPLIT = "phrasefeat remove-underscores"
_JOIN = "phrasefeat annotate S_NE+VAA+NN"
_MARK = "phrasefeat definite mark --pair en-da"
_COUNT_OPTIONS = [
    *("--threads 1", "--level 6", "--no-lemmas", "--literal", "--max-gap 2", "--per-type", "--binary"),
    *("--ne {million}", "--side both --target-list {targets}", "--bilingual {pairs}"),
]
_JOIN_OPTIONS = ["--threads 1", "--ne {million}", "--seen {joined-text}", "--spans {spans}"]


def _with_options(name: str, command: str, options: list[str]) -> list[Case]:
    return [Case(f"{name} {re.sub('[{}]', '', option)}", f"{command} {option}") for option in options]


CASES = [
    *(Case(f"add-count, {shape}", f"{_COUNT} {{{shape}}} -o o.gz") for shape in SHAPES),
    *_with_options("add-count", _COUNT + " {plain} -o o.gz", _COUNT_OPTIONS),
    Case("add-count, not gzipped", _COUNT + " {unpacked} -o o"),
    Case("add-count, pipe", "cat {plain} | " + _COUNT + " - -o o.gz"),
    Case("add_count()", "pf.add_count({plain}, 'NE+VAA+NN', 'o.gz')"),
    Case("add-cohesion", "phrasefeat add-cohesion --lm {lm} {plain} -o o.gz"),
    Case("add_cohesion()", "pf.add_cohesion({plain}, {lm}, 'o.gz')"),
    *_with_options("remove-underscores", _SPLIT + " {joined} -o o", ["--scheme VAA", "--all"]),
    Case("remove-underscores --threads 1", _SPLIT + " --scheme VAA {joined} -o o --threads 1"),
    Case("remove-underscores, pipe", "cat {joined} | " + _SPLIT + " --scheme VAA - -o o"),
    Case("remove-underscores, with reordering", _SPLIT + " --scheme VAA {joined} {reordering} -o o"),
    Case("remove-underscores, all rows joined", _SPLIT + " --scheme VAA {all-joined} -o o"),
    Case("remove-underscores, unsorted", _SPLIT + " --scheme VAA {unsorted} -o o"),
    Case("remove-underscores, shuffled", _SPLIT + " --scheme VAA {shuffled} -o o"),
    Case("remove_underscores()", "pf.remove_underscores({joined}, 'o', 'VAA')"),
    *(
        Case(f"apply {condition}", f"phrasefeat apply {condition} {{ini}} -o o")
        for condition in ("A_VAA-D_NE+NN", "S_VAA-D_NE+NN --literal", "S_VAA --literal")
    ),
    Case("apply Z_VAA", "phrasefeat apply Z_VAA {plain-ini} -o o"),
    Case("apply()", "pf.apply('A_VAA-D_NE+NN', {ini}, 'o')"),
    Case("check", "phrasefeat check {joined}"),
    Case("check, unsorted", "phrasefeat check {unsorted}"),
    Case("check()", "pf.check({joined})"),
    Case("ini", "phrasefeat ini --table {plain} --lm {lm}"),
    Case("write_ini()", "pf.write_ini({plain}, {lm})"),
    Case("lists", "phrasefeat lists --ne {names}"),
    Case("describe_lists(), export_list()", "pf.describe_lists(); pf.export_list('N')"),
    Case("annotate S", _JOIN + " {text} -o o.gz"),
    *_with_options("annotate S", _JOIN + " {text} -o o.gz", _JOIN_OPTIONS),
    Case("annotate S, long lines", _JOIN + " {long-lines} -o o.gz"),
    Case("annotate S, factored", _JOIN + " {factored-text} -o o.gz"),
    Case("annotate S, new words", _JOIN + " {new-text} -o o.gz"),
    Case("annotate S, pipe, not gzipped", "cat {unpacked-text} | " + _JOIN + " | cat"),
    Case("annotate S-Z --max-gap 2", "phrasefeat annotate S_NN-Z_VAA --for input --max-gap 2 {text} -o o.gz"),
    Case("annotate --model", "phrasefeat annotate --model {static} {text} -o o.gz"),
    Case("annotate()", "pf.annotate('S_NE+VAA+NN', {text}, 'o.gz')"),
    Case("annotate_for_model()", "pf.annotate_for_model({static}, {text}, 'o.gz')"),
    Case("spans", "phrasefeat spans --scheme NE+VAA+NN {text} -o o.gz"),
    Case("find_spans()", "pf.find_spans('NE+VAA+NN', {text}, 'o.gz')"),
    Case("lemmatize", "phrasefeat lemmatize {joined-text} -o o.gz"),
    Case("lemmatize()", "pf.lemmatize({joined-text}, 'o.gz')"),
    Case("stats --html", "phrasefeat stats {text} --html o.html"),
    Case("corpus_stats()", "pf.corpus_stats({text})"),
    Case(
        "expand-alignment",
        "phrasefeat expand-alignment --scheme VAA {joined-text} {alignment} -o o.gz --alignment-output a.gz",
    ),
    Case("expand_alignment()", "pf.expand_alignment({joined-text}, {alignment}, 'o.gz', 'a.gz', 'VAA')"),
    Case("definite unmark", "phrasefeat definite unmark {text} -o o.gz"),
    Case("unmark_definite()", "pf.unmark_definite({text}, 'o.gz')"),
    Case("definite mark, spaCy, a 500th", _MARK + " {text} -o o.gz", 0.002),
    Case("mark_definite(), spaCy, a 500th", "pf.mark_definite({text}, 'o.gz', pair='en-da')", 0.002),
    Case("find-names, spaCy, a 500th", "phrasefeat find-names {text}", 0.002),
    Case("find-names, capitals, a 10th", "phrasefeat find-names --tagger capitals {text}", 0.1),
    Case("find_names(), capitals, a 10th", "pf.find_names({text}, tagger='capitals')", 0.1),
]
