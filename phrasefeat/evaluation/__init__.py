"""Scores of translations, their significance, and the reports."""
