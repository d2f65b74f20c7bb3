"""Rules against false matches. ``--literal`` turns them all off."""

from phrasefeat.lexicon.grammar import FUNCTION_WORDS


def needs_hyphen(entry: str, list_name: str) -> bool:
    """Whether an entry is a word only by its hyphen, and plain syntax without it.

    English makes nouns and adjectives out of phrases by hyphenating them: a has-been, the follow-up, a
    would-be, built-in. Such an entry is written with hyphens alone, and starts or ends with a function
    word. Longer adjectives (up-to-date) are idioms with spaces too, and verbs are not made this way.
    """
    if " " in entry or list_name == "V":
        return False
    words = entry.split("-")
    if list_name != "N" and len(words) > 2:
        return FUNCTION_WORDS.issuperset(words)
    return words[0] in FUNCTION_WORDS or words[-1] in FUNCTION_WORDS
