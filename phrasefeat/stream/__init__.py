"""Chunks of lines in, ordered threads, atomic output. Knows nothing of Moses or MWEs."""
