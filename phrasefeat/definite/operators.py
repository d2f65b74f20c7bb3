"""Turns a strategy's operators into changes to a sentence."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from phrasefeat.definite import italian
from phrasefeat.definite.marks import MARKER, SUFFIX
from phrasefeat.definite.seen import Seen
from phrasefeat.definite.sentence import Change, Sentence
from phrasefeat.definite.strategies import ADD_DEF, ADD_SUFFIX, MOVE_ADJ, REMOVE_DEF, Strategy
from phrasefeat.definite.tagsets import contraction_tags, marker_tag
from phrasefeat.definite.words import ARTICLE, CONTRACTION, DEFINITE_NOUN, NOUN, Phrase, Word
from phrasefeat.tagging.by_type import by_type
from phrasefeat.tagging.text import readable

_SPLIT = ("contractions",)


@dataclass(frozen=True)
class Planner:
    """``articles`` is a style of ``italian.ARTICLE_STYLES``."""

    strategy: Strategy
    articles: str
    seen: Seen | None

    def plans(self, sentences: list[Sentence], tally: Counter[str]) -> list[list[Change]]:
        """The changes to each sentence. What is found on the way is added to ``tally``."""
        kinds = ["".join([word.kind for word in sentence.words]) for sentence in sentences]
        tally["nouns"] += sum(map("".join(kinds).count, (NOUN, DEFINITE_NOUN)))
        return [
            self._plan(sentence.words, letters, tally)
            for sentence, letters in zip(sentences, kinds, strict=True)
        ]

    def _plan(self, words: list[Word], kinds: str, tally: Counter[str]) -> list[Change]:
        language = self.strategy.language
        kinds = language.settle(kinds)
        normal = {}
        if language is italian.ITALIAN:
            normal = {at: _normal_article((words[at], self.articles)) for at in italian.articles_in(kinds)}
        changes = []
        for found in language.pattern.finditer(kinds):
            phrase = Phrase.of(found)
            modified = phrase.modified
            tally["modified" if modified else "bare"] += 1
            operators = self.strategy.modified if modified else self.strategy.bare
            if self.seen and ADD_SUFFIX in operators and words[phrase.head].text + SUFFIX not in self.seen:
                tally["unseen"] += 1
                if words[phrase.start].text in self.seen:  # Or Italian dell' would be the unknown word.
                    normal.pop(phrase.start, None)
            elif operators:
                changes.append(_apply(operators, phrase, words, normal.pop(phrase.start, ())))
        for at, article in normal.items():
            changes.append(Change({at: article}, _SPLIT * (len(article) > 1)))
        return changes


@by_type
def _normal_article(key: tuple[Word, str]) -> tuple[Word, ...]:
    word, style = key
    tags = contraction_tags(word.tag) if word.kind == CONTRACTION else (word.tag,)
    texts = italian.normalised(readable(word.text), style)
    return tuple(Word(text, tag, ARTICLE) for text, tag in zip(texts, tags, strict=True))


@by_type
def _with_suffix(noun: Word) -> Word:
    return Word(noun.text + SUFFIX, noun.tag, noun.kind)


def _apply(
    operators: tuple[str, ...], phrase: Phrase, words: list[Word], article: tuple[Word, ...]
) -> Change:
    """``article`` is the normal form of an Italian article, after its preposition if it has one."""
    start, nouns, head, end = phrase.start, phrase.nouns, phrase.head, phrase.end
    new: dict[int, Sequence[Word]] = {start: article} if article else {}
    noun = words[head]
    if REMOVE_DEF in operators:
        new[start] = article[:-1]
    if ADD_SUFFIX in operators:
        noun = _with_suffix(noun)
        new[head] = (noun,)
    if ADD_DEF in operators:
        new[start] = (Word(MARKER, marker_tag(noun.tag), ARTICLE), words[start])
    if MOVE_ADJ in operators and end > head + 1:
        for position, word in enumerate([*words[head + 1 : end], *words[nouns:head], noun], nouns):
            new[position] = (word,)
    elif MOVE_ADJ in operators:
        operators = tuple(name for name in operators if name != MOVE_ADJ)
    return Change(new, operators + _SPLIT * (len(article) > 1))
