"""The escapes of Moses' tokenizer.perl."""

_ESCAPES = {
    "&": "&amp;",
    "|": "&#124;",
    "<": "&lt;",
    ">": "&gt;",
    "'": "&apos;",
    '"': "&quot;",
    "[": "&#91;",
    "]": "&#93;",
}


def escape(text: str) -> str:
    """Plain text as Moses wants it."""
    for character, entity in _ESCAPES.items():
        text = text.replace(character, entity)
    return text


def unescape(text: str) -> str:
    """The inverse of ``escape``."""
    if "&" in text:
        for character, entity in reversed(_ESCAPES.items()):
            text = text.replace(entity, character)
    return text
