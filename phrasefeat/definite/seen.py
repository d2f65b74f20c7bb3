"""The marked nouns that a model was trained on."""

from phrasefeat.definite.italian import is_article
from phrasefeat.definite.marks import SUFFIX, has_suffix
from phrasefeat.errors import DataError
from phrasefeat.stream.options import Streaming, StrPath
from phrasefeat.stream.reader import input_name, read_chunks
from phrasefeat.tagging.text import readable, text_in


class Seen:
    """The marked nouns and the articles of marked training text, plain or factored.

    If that text was lower-cased after marking, the input will be too, so case is then ignored.
    """

    def __init__(self, path: StrPath, streaming: Streaming) -> None:
        self._tokens: set[str] = set()
        for chunk in read_chunks(path, streaming):
            types = set(text_in(chunk).replace("\n", " ").replace("\t", " ").split(" "))
            surfaces = {token.partition("|")[0] for token in types}
            self._tokens.update(
                token for token in surfaces if has_suffix(token) or is_article(readable(token))
            )
        if not any(map(has_suffix, self._tokens)):
            cause = f"no word here has {SUFFIX}. --seen takes the training text after definite mark"
            raise DataError(input_name(path), None, cause)
        self._lower_cased = not any(SUFFIX in token for token in self._tokens)

    def __contains__(self, token: str) -> bool:
        return (token.lower() if self._lower_cased else token) in self._tokens
