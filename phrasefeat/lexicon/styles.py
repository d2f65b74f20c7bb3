"""The styles in which text can write an entry. A match has the highest that any of its joints has."""

from typing import Final

SPACED: Final = 0
HYPHENED: Final = 1
"""``well @-@ known``, or a hyphen inside a token."""
DASHED: Final = 2
"""``well - known``."""
SPLIT: Final = 3
"""With a gap after the verb."""
SPLIT_AND_LAST: Final = 4
"""The same, and no noun phrase follows the word after the gap, so that word is no preposition."""
STYLES: Final = 5
