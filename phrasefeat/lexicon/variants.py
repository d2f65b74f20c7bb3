"""Other sequences of atoms that stand for an entry."""

from collections.abc import Iterator

from phrasefeat.lexicon.grammar import FUNCTION_WORDS, OBJECT_PRONOUNS, POSSESSIVES, REFLEXIVES
from phrasefeat.lexicon.spelling import DEFINITE

Atoms = tuple[str, ...]
NO_PRONOUN = -1
_PLACEHOLDERS: dict[Atoms, frozenset[str]] = {
    **{(person, "'", "s"): POSSESSIVES for person in ("one", "someone", "somebody")},
    **{(person,): OBJECT_PRONOUNS for person in ("someone", "somebody")},
    ("oneself",): REFLEXIVES,
}


def variants(atoms: Atoms) -> Iterator[Atoms]:
    """How else text may spell the entry."""
    if "'" in atoms:
        yield from _penn_negation(atoms)
    if "the" in atoms:
        yield from _definite_marked(atoms)


def filled(atoms: Atoms) -> Iterator[tuple[Atoms, int]]:
    """``make up her mind`` for ``make up one's mind``, with the number of atoms after the pronoun.

    A reflexive counts as a word of the entry, and so does any pronoun that is one of only two words.
    """
    for placeholder, pronouns in _PLACEHOLDERS.items():
        for index in range(1, len(atoms)):
            rest = atoms[index + len(placeholder) :]
            if atoms[index : index + len(placeholder)] == placeholder and rest[:1] != ("'",):
                after = NO_PRONOUN if pronouns is REFLEXIVES or index + len(rest) < 2 else len(rest)
                yield from (((*atoms[:index], pronoun, *rest), after) for pronoun in sorted(pronouns))


def _penn_negation(atoms: Atoms) -> Iterator[Atoms]:
    """Moses cuts ``don 't``, the Penn Treebank ``do n't``."""
    for index, atom in enumerate(atoms):
        if len(atom) > 1 and atom.endswith("n") and atoms[index + 1 : index + 3] == ("'", "t"):
            yield (*atoms[:index], atom[:-1], "n", *atoms[index + 1 :])


def _definite_marked(atoms: Atoms, start: int = 0) -> Iterator[Atoms]:
    """``definite mark`` makes ``in end-DEF`` of ``in the end``, and ``in the long run-DEF``."""
    for article in (index for index in range(start, len(atoms)) if atoms[index] == "the"):
        for noun in range(article + 1, min(article + 4, len(atoms))):
            if atoms[noun] in FUNCTION_WORDS:
                break
            for kept in (article, article + 1):
                marked = (*atoms[:kept], *atoms[article + 1 : noun + 1], DEFINITE, *atoms[noun + 1 :])
                yield marked
                if not start:  # Once more, for entries with two articles.
                    yield from _definite_marked(marked, noun + 1)
