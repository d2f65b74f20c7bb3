"""Definite noun phrases for Danish, Swedish and Norwegian.

After Sara Stymne, "Definite Noun Phrases in Statistical Machine Translation into Scandinavian Languages".
"""
