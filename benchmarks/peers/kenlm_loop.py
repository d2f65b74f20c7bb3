"""A cohesion column from a plain loop over kenlm and gzip. Arguments: LM IN.gz OUT.gz"""

import functools
import gzip
import sys

import kenlm

model = kenlm.Model(sys.argv[1])
unigram = functools.cache(lambda word: model.score(word, False, False))
last = score = b""
with gzip.open(sys.argv[2]) as table, gzip.open(sys.argv[3], "wb", compresslevel=1) as out:
    for row in table:
        source, target, scores, rest = row.split(b" ||| ", 3)
        if source != last:
            last, words = source, source.split()
            gain = model.score(source, False, False) - sum(map(unigram, words))
            score = b" %g" % 10 ** (gain / len(words))
        out.write(b" ||| ".join((source, target, scores + score, rest)))
