"""Runs other people's taggers on tokenised text, and cuts tagged files at sentence ends."""
