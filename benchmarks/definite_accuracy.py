"""Scores the patterns against Universal Dependencies treebanks, and real taggers against gold tags."""

import argparse
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import conllu
from xopen import xopen

from phrasefeat.definite.mark import mark_definite
from phrasefeat.definite.read_conllu import ConlluReader
from phrasefeat.definite.read_lines import TextReader
from phrasefeat.definite.sentence import Sentence, written
from phrasefeat.definite.strategies import Strategy, choose_strategy
from phrasefeat.definite.words import Phrase
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.reader import read_lines
from phrasefeat.tagging.apertium import ApertiumTagger
from phrasefeat.tagging.spacy_models import SpacyTagger
from phrasefeat.tagging.text import to_bytes

SETTINGS = {"en": ("en-da", "source"), "it": ("it-da", "source"), "sv": ("en-sv", "target")}
Found = dict[tuple[int, int], Phrase]
"""Phrases by sentence and first token."""


def phrases_of(sentences: list[Sentence], strategy: Strategy) -> Found:
    pattern, settle = strategy.language.pattern, strategy.language.settle
    return {
        (line, found.start()): Phrase.of(found)
        for line, sentence in enumerate(sentences)
        for found in pattern.finditer(settle("".join(word.kind for word in sentence.words)))
    }


def positions(tree: conllu.TokenList, fused: bool) -> dict[int, int]:
    """Where each word is among the tokens that phrasefeat writes."""
    spans = [word["id"] for word in tree if fused and isinstance(word["id"], tuple) and word["id"][1] == "-"]
    inner = {number for first, _, last in spans for number in range(first + 1, last + 1)}
    numbers = [word["id"] for word in tree if isinstance(word["id"], int)]
    return {number: number - 1 - sum(other <= number for other in inner) for number in numbers}


def has(word: conllu.Token, feature: str, value: str) -> bool:
    return (word["feats"] or {}).get(feature) == value


def gold_heads(trees: list[conllu.TokenList], strategy: Strategy) -> Iterator[tuple[tuple[int, int], int]]:
    """The treebank's phrases: a definite article that is the ``det`` of a noun with no possessive.

    In Swedish, a definite noun with no ``det``, ``amod`` or ``nummod`` before it.
    """
    for line, tree in enumerate(trees):
        at = positions(tree, strategy.language.fused)
        words = [word for word in tree if word["id"] in at]
        for noun in (word for word in words if word["upos"] in ("NOUN", "PROPN")):
            children = [word for word in words if word["head"] == noun["id"]]
            if strategy.side == "target":
                before = {word["deprel"] for word in children if word["id"] < noun["id"]}
                if has(noun, "Definite", "Def") and not before & {"det", "amod", "nummod"}:
                    yield (line, at[noun["id"]]), at[noun["id"]]
            elif all(word["deprel"] != "det:poss" for word in children):
                articles = [
                    word for word in children if word["deprel"] == "det" and has(word, "Definite", "Def")
                ]
                yield from (((line, at[word["id"]]), at[noun["id"]]) for word in articles)


def share(part: int, whole: int) -> str:
    return f"{part / whole:.1%}"


def differing(treebank: Path, text: bytes, pair: str, side: str) -> tuple[int, int]:
    """How many lines of output are the same from gold tags and from the tagger, and of how many."""
    with tempfile.TemporaryDirectory() as folder:
        plain, gold, tagged = (Path(folder, name) for name in ("plain", "gold", "tagged"))
        plain.write_bytes(text)
        mark_definite(treebank, gold, pair=pair, side=side, format="conllu")
        mark_definite(plain, tagged, pair=pair, side=side)
        same = [one == other for one, other in zip(read_lines(gold), read_lines(tagged), strict=True)]
    return sum(same), len(same)


def score(treebank: Path, show: bool) -> dict[str, str]:
    """One column of the table."""
    pair, side = SETTINGS[treebank.name[:2]]
    strategy = choose_strategy(pair, side)
    language = strategy.language
    with xopen(treebank, "rb") as file:
        content = file.read()
    sentences = ConlluReader(strategy)(Chunk.of(content))
    text = to_bytes("".join(written(sentence) + "\n" for sentence in sentences))
    tagger = {"spacy": SpacyTagger, "apertium": ApertiumTagger}[language.tagger](
        language.models[language.tagger]
    )
    tagged_sentences = TextReader(strategy, tagger)(Chunk.of(text))
    found, tagged = phrases_of(sentences, strategy), phrases_of(tagged_sentences, strategy)
    heads = dict(gold_heads(conllu.parse(content.decode()), strategy))
    right = {key for key, phrase in found.items() if phrase.nouns <= heads.get(key, -1) <= phrase.head}
    same = {key for key, phrase in tagged.items() if key in found and effect(phrase) == effect(found[key])}
    if show:
        print_errors("not in the treebank", found.keys() - right, sentences, sentences)
        print_errors("missed", heads.keys() - right, sentences, sentences)
        print_errors("tagger differs", (found.keys() | tagged.keys()) - same, sentences, tagged_sentences)
    return {
        "Phrases in the treebank": f"{len(heads):,}",
        "Gold tags: precision": share(len(right), len(found)),
        "Gold tags: recall": share(len(right), len(heads)),
        "Gold tags: the last noun is the head": share(
            sum(found[k].head == heads[k] for k in right), len(right)
        ),
        "Tagger: precision": share(len(same), len(tagged)),
        "Tagger: recall": share(len(same), len(found)),
        "Tagger: identical output lines": share(*differing(treebank, text, pair, side)),
    }


def effect(phrase: Phrase) -> tuple[int, int, bool]:
    """What decides how a phrase is rewritten."""
    return phrase.head, phrase.end, phrase.modified


def print_errors(title: str, keys: set[tuple[int, int]], gold: list[Sentence], ours: list[Sentence]) -> None:
    """The commonest kinds, by the letters of the words: one before the phrase, and four from its start."""
    kinds: Counter[str] = Counter()
    examples: dict[str, list[str]] = {}
    for line, start in sorted(keys):
        windows = [sentences[line].words[max(start - 1, 0) : start + 4] for sentences in (gold, ours)]
        kind = " ".join(
            dict.fromkeys("".join(word.kind for word in words[start > 0 : -1]) for words in windows)
        )
        kinds[kind] += 1
        examples.setdefault(kind, []).append(" ".join(word.text for word in windows[0]))
    print(f"\n{title}: {len(keys)}")
    for kind, count in kinds.most_common(14):
        print(f"{count:5} {kind}: {' / '.join(examples[kind][:5])}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path, nargs="+", help="CoNLL-U files named en*, it* or sv*")
    parser.add_argument("--errors", action="store_true", help="also list the commonest disagreements")
    options = parser.parse_args()
    columns = [score(treebank, options.errors) for treebank in options.treebanks]
    print("\n| |", " | ".join(path.name.split("-")[0] for path in options.treebanks), "|")
    print("|---|" + "--:|" * len(columns))
    for row in columns[0]:
        print(f"| {row} |", " | ".join(column[row] for column in columns), "|")


if __name__ == "__main__":
    main()
