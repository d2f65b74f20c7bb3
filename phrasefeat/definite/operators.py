"""Turns a strategy's operators into changes to a sentence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from phrasefeat.definite import italian
from phrasefeat.definite.marks import MARKER, SUFFIX
from phrasefeat.definite.seen import Seen
from phrasefeat.definite.sentence import Change
from phrasefeat.definite.strategies import ADD_DEF, ADD_SUFFIX, MOVE_ADJ, REMOVE_DEF, Strategy
from phrasefeat.definite.tagsets import contraction_tags, marker_tag
from phrasefeat.definite.words import ARTICLE, CONTRACTION, DEFINITE_NOUN, NOUN, Phrase, Word
from phrasefeat.tagging.text import readable


@dataclass(frozen=True)
class Planner:
    """``articles`` is a style of ``italian.ARTICLE_STYLES``."""

    strategy: Strategy
    articles: str
    seen: Seen | None

    def plan(self, words: list[Word], tally: Counter[str]) -> list[Change]:
        """The changes to one sentence. What is found on the way is added to ``tally``."""
        kinds = "".join([word[2] for word in words])
        tally["nouns"] += kinds.count(NOUN) + kinds.count(DEFINITE_NOUN)
        normal = (
            dict(self._normal_articles(words, kinds)) if self.strategy.language is italian.ITALIAN else {}
        )
        changes = []
        for phrase in self.strategy.language.phrases(kinds):
            modified = phrase.modified
            tally["modified" if modified else "bare"] += 1
            operators = self.strategy.modified if modified else self.strategy.bare
            if self.seen and ADD_SUFFIX in operators and words[phrase.head].text + SUFFIX not in self.seen:
                tally["unseen"] += 1
                if words[phrase.start].text in self.seen:  # Or Italian dell' would be the unknown word.
                    normal.pop(phrase.start, None)
            elif operators:
                changes.append(_apply(operators, phrase, words, normal.pop(phrase.start, None)))
        changes += (Change({at: new}, _split_count(new)) for at, new in normal.items())
        return changes

    def _normal_articles(self, words: list[Word], kinds: str) -> Iterator[tuple[int, list[Word]]]:
        for position in italian.articles_in(kinds):
            text, tag, kind = words[position]
            tags = contraction_tags(tag) if kind == CONTRACTION else (tag,)
            texts = italian.normalised(readable(text), self.articles)
            yield position, [Word(*pair, ARTICLE) for pair in zip(texts, tags, strict=True)]


def _apply(operators: Sequence[str], phrase: Phrase, words: list[Word], article: list[Word] | None) -> Change:
    """``article`` is the normal form of an Italian article, after its preposition if it has one."""
    start, nouns, head, end = phrase
    new: dict[int, Sequence[Word]] = {start: article} if article else {}
    done = [*operators, *_split_count(article)] if article else list(operators)
    noun = words[head]
    if REMOVE_DEF in operators:
        new[start] = article[:-1] if article else ()
    if ADD_SUFFIX in operators:
        noun = Word(noun.text + SUFFIX, noun.tag, noun.kind)
        new[head] = (noun,)
    if ADD_DEF in operators:
        new[start] = (Word(MARKER, marker_tag(noun.tag), ARTICLE), words[start])
    if MOVE_ADJ in operators and end > head + 1:
        moved = [*words[head + 1 : end], *words[nouns:head], noun]
        new.update((position, (word,)) for position, word in enumerate(moved, nouns))
    elif MOVE_ADJ in operators:
        done.remove(MOVE_ADJ)
    return Change(new, done)


def _split_count(article: list[Word]) -> tuple[str, ...]:
    return ("contractions",) if len(article) > 1 else ()
