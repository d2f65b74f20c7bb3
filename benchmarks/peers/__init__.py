"""The scripts that one would write without phrasefeat."""
