"""What the trie says of an entry: for each of these, in which lists it holds."""

from typing import Final

# The styles in which text may write the entry. A match has the highest that any of its joints has.
SPACED: Final = 0
HYPHENED: Final = 1
"""``well @-@ known``, or a hyphen inside a token."""
DASHED: Final = 2
"""``well - known``."""
SPLIT: Final = 3
"""With a gap after the verb."""

# No noun phrase may follow the entry.
NO_NOUN_AFTER: Final = 4
NO_NOUN_AFTER_SPLIT: Final = 5
# Nor may "of".
NO_OF_AFTER: Final = 6

STYLES: Final = 7
