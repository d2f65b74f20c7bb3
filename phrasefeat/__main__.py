"""``python -m phrasefeat``."""

from phrasefeat.cli.main import main

main()
