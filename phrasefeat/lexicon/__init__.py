"""Lists of MWEs and all that the matcher knows of language: spellings, inflections, function words."""
