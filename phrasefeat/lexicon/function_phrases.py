"""The prepositions and auxiliaries of English that are written as several words.

WordNet has no closed classes, so it offers only pieces of these, which then match falsely: "in front" in
"in front of", "as well" in "as well as". The members of each class are those of the grammars that
docs/matching.md names, not of any corpus.
"""

_PREPOSITIONS = """
according to, ahead of, along with, apart from, as for, as well as, aside from, away from, because of,
but for, by means of, by virtue of, by way of, close to, contrary to, due to, except for, far from,
for lack of, in accordance with, in addition to, in aid of, in back of, in between, in case of,
in charge of, in exchange for, in front of, in light of, in line with, in place of, in process of,
in regard to, in relation to, in spite of, in the case of, in the process of, in view of, inside of,
instead of, near to, next to, on account of, on behalf of, on top of, out of, outside of, owing to,
prior to, regardless of, subsequent to, such as, thanks to, together with, up against, up to, up until,
with reference to, with respect to
"""
# Without the copula, which stands apart as often as not, and so without the plain adjectives "able" and "likely".
_AUXILIARIES = """
about to, going to, had better, had to, has to, have to, having to, ought to, supposed to, used to, would rather
"""

FUNCTION_PHRASES = [phrase.strip() for phrase in f"{_PREPOSITIONS},{_AUXILIARIES}".split(",")]
