"""``definite mark``: makes definite noun phrases look as they do in the other language."""

import re
from collections import Counter
from dataclasses import dataclass

from phrasefeat.definite.english import ENGLISH
from phrasefeat.definite.inputs import Input, InputOptions, Piece
from phrasefeat.definite.italian import ARTICLE_STYLES
from phrasefeat.definite.marks import MARKER, PROTECTION
from phrasefeat.definite.mwes import MweGuard, guard_for
from phrasefeat.definite.operators import Planner
from phrasefeat.definite.seen import Seen
from phrasefeat.definite.sentence import Sentence, written
from phrasefeat.definite.strategies import ADD_SUFFIX, Strategy, choose_strategy
from phrasefeat.errors import DataError, UsageError
from phrasefeat.lexicon.options import DEFAULT_MATCHING, Matching
from phrasefeat.stream.engine import rewrite
from phrasefeat.stream.options import DEFAULT_STREAMING, STANDARD, Streaming, StrPath
from phrasefeat.stream.output import Outputs, is_file
from phrasefeat.stream.processes import process_pool
from phrasefeat.stream.reader import input_name
from phrasefeat.tagging.text import to_bytes

_MOSES_TOKEN = re.compile(r"[^ \t]+")
_ENOUGH_TO_JUDGE = 200


@dataclass(frozen=True)
class MarkSummary:
    """What ``mark_definite`` did.

    Attributes:
        sentences: Lines written.
        tokens_before: Tokens read.
        tokens_after: Tokens written.
        phrases: Definite noun phrases found.
        modified: Those of them with an adjective or a numeral.
        operators: How often each of the strategy's operators was applied.
        contractions: Italian contractions split.
        unseen: Phrases left as they were, since training never had their marked noun.
        in_mwes: Changes held back, since they would hide or invent an MWE.
        warnings: What the user should look into.
    """

    sentences: int
    tokens_before: int
    tokens_after: int
    phrases: int
    modified: int
    operators: dict[str, int]
    contractions: int
    unseen: int
    in_mwes: int
    warnings: tuple[str, ...]


def mark_definite(
    source: StrPath = STANDARD,
    output: StrPath = STANDARD,
    *,
    pair: str,
    side: str = "source",
    strategy: int | None = None,
    format: str = "text",
    tagger: str | None = None,
    model: StrPath | None = None,
    tag_factor: int | None = None,
    factor_delimiter: str = "|",
    factors: bool = False,
    articles: str = "form",
    seen: StrPath | None = None,
    matching: Matching | None = DEFAULT_MATCHING,
    streaming: Streaming = DEFAULT_STREAMING,
) -> MarkSummary:
    """Rewrite definite noun phrases, and write one Moses-escaped sentence a line.

    Args:
        source: Tokenised text, a sentence a line; or tagged text.
        output: Where the text goes.
        pair: ``en-da``, ``it-da``, ``en-sv``, ``en-no`` or ``en-nb``.
        side: ``source``, or ``target`` to put ``DEF`` before Swedish definite nouns.
        strategy: For Swedish and Norwegian: 2, the default, only drops articles; 1 also adds the suffix.
        format: ``text``, ``conllu``, ``factored`` or ``treetagger``.
        tagger: For plain text: ``spacy`` (the default for English) or ``apertium`` (for the others).
        model: A spaCy model's name or folder, or an Apertium mode's name or file.
        tag_factor: Which factor of factored input is the tag, from 0; the last by default.
        factor_delimiter: What separates the factors of the input.
        factors: Write ``word|TAG``.
        articles: Italian articles that stay become ``il`` or ``lo`` by their ``form``, or by ``number``.
        seen: The marked training text. A phrase whose marked noun is not in it stays as it was.
        matching: The lists whose MWEs must match as before. None marks without regard to MWEs.
        streaming: How to run. The workers are processes, one a core by default.

    Raises:
        UsageError: The options contradict each other.
        DataError: The input is malformed, or its tags are of an unknown set.
        PhrasefeatError: The tagger or its model is missing.
    """
    row = choose_strategy(pair, side, strategy)
    options = InputOptions(
        format=format, tagger=tagger, model=model, tag_factor=tag_factor, factor_delimiter=factor_delimiter
    )
    if articles not in ARTICLE_STYLES:
        raise UsageError(f"--articles must be form or number, not {articles!r}")
    if seen == source == STANDARD:
        raise UsageError("--seen and the text cannot both be standard input")
    total: Counter[str] = Counter()
    with Outputs([source, seen, *(matching.files if matching else ())], streaming) as outputs:
        destination = outputs.open(output)
        reader = Input(row, options)
        known = Seen(seen, streaming) if seen is not None and ADD_SUFFIX in row.operators else None
        guard = guard_for(row.language is ENGLISH, matching) if matching else None
        marker = _Marker(reader, Planner(row, articles, known), guard, factors)
        with process_pool(marker.mark, streaming) as pool:
            pieces = reader.pieces(source, streaming, live=not is_file(output))
            for tally in rewrite(pieces, pool.work, destination, pool.streaming):
                total.update(tally)
        if total["tokens"] >= _ENOUGH_TO_JUDGE and not total["nouns"] and format != "text":
            raise DataError(input_name(source), None, _NO_NOUNS)
    return _summary(total, row, format, reader.warnings)


_NO_NOUNS = (
    "no word is tagged as a noun. The tags must be Universal Dependencies, Penn, TreeTagger's Italian or SUC; "
    "in factored text, --tag-factor says where they are"
)


@dataclass(frozen=True)
class _Marker:
    """What a worker does with a piece of the input."""

    reader: Input
    planner: Planner
    guard: MweGuard | None
    factors: bool

    def mark(self, piece: Piece) -> tuple[bytes, Counter[str]]:
        sentences = self.reader.sentences(piece)
        tally = Counter(sentences=len(sentences))
        tally["tokens"] = sum(
            _length(one, written(one)) if one.blanks else len(one.words) for one in sentences
        )
        plans = self.planner.plans(sentences, tally)
        lines = list(map(written, sentences, plans))
        for index, kept in self.guard.harmless(sentences, plans, lines).items() if self.guard else ():
            tally["in_mwes"] += len(plans[index]) - len(kept)
            plans[index], lines[index] = kept, written(sentences[index], kept)
        for names, count in Counter([change.counts_as for plan in plans for change in plan]).items():
            tally.update(dict.fromkeys(names, count))
        if self.factors:
            lines = [written(*pair, factors=True) for pair in zip(sentences, plans, strict=True)]
        text = "\n".join([*lines, ""])
        tally["tokens_after"] = sum(map(_length, sentences, lines))
        tally["protected"] = text.count(MARKER + PROTECTION) + text.count(MARKER.lower() + PROTECTION)
        return to_bytes(text), tally


def _length(sentence: Sentence, line: str) -> int:
    """The tokens of a sentence as it is written, counted as Moses does."""
    return len(_MOSES_TOKEN.findall(line)) if sentence.blanks else line.count(" ") + bool(line)


def _summary(total: Counter[str], strategy: Strategy, format: str, warnings: list[str]) -> MarkSummary:
    tokens, phrases = total["tokens"], total["bare"] + total["modified"]
    if tokens >= _ENOUGH_TO_JUDGE and 500 * phrases < tokens:
        hint = ", with definiteness in its tags" if strategy.side == "target" else ""
        hint += ", and is the tag the last factor or --tag-factor" if format == "factored" else ""
        warnings.append(
            f"hardly a definite noun phrase was found. Is the text {strategy.language.name}{hint}?"
        )
    if 100 * total["protected"] > tokens:
        warnings.append(f"{total['protected']:,} words looked like marks. Was the text marked already?")
    return MarkSummary(
        sentences=total["sentences"],
        tokens_before=tokens,
        tokens_after=total["tokens_after"],
        phrases=phrases,
        modified=total["modified"],
        operators={name: total[name] for name in strategy.operators},
        contractions=total["contractions"],
        unseen=total["unseen"],
        in_mwes=total["in_mwes"],
        warnings=tuple(warnings),
    )
