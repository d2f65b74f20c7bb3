"""Splits joined MWEs back into words, and keeps tables sorted, unique and true to their counts."""
