import re
import subprocess
from collections import Counter
from html import escape

import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st
from nltk.translate.meteor_score import single_meteor_score

from phrasefeat.evaluation.comparison import compare
from phrasefeat.evaluation.meteor import meteor_score, meteor_statistics
from phrasefeat.evaluation.options import Scoring
from tests.evaluation.samples import BASELINE, BETTER, REFERENCES, damaged, lines, save, scores
from tests.support import read, write

NIST = Scoring(metrics=("NIST",))


@pytest.mark.parametrize("count", [1, 4])
@pytest.mark.parametrize(("tokenize", "lowercase"), [("13a", False), ("none", False), ("intl", True)])
def test_shared_metrics_and_signatures_are_sacrebleus(count, tokenize, lowercase):
    found = compare(
        [BASELINE, BETTER], REFERENCES[:count], scoring=Scoring(tokenize=tokenize, lowercase=lowercase)
    )
    metrics = {
        "BLEU": sacrebleu.BLEU(tokenize=tokenize, lowercase=lowercase),
        "TER": sacrebleu.TER(case_sensitive=not lowercase),
        "chrF": sacrebleu.CHRF(lowercase=lowercase),
    }
    for name, metric in metrics.items():
        for system, ours in zip([BASELINE, BETTER], scores(found), strict=True):
            theirs = metric.corpus_score(lines(system), [lines(each) for each in REFERENCES[:count]])
            assert ours[name] == pytest.approx(theirs.score)
        assert found.signatures[name] == str(metric.get_signature())


def test_every_metric_is_case_sensitive(tmp_path):
    lower = save(tmp_path / "lower", [line.lower() for line in lines(REFERENCES[0])])
    perfect, lowered = scores(compare([REFERENCES[0], lower], REFERENCES[:1]))
    assert all(perfect[metric] != lowered[metric] for metric in perfect)
    perfect, lowered = scores(
        compare([REFERENCES[0], lower], REFERENCES[:1], scoring=Scoring(lowercase=True))
    )
    assert perfect == lowered


def test_escapes_do_not_count_as_words(tmp_path):
    def scored(quote, hyphen):
        reference = write(tmp_path / "ref", f"it {quote}s a well{hyphen}known fact , they say\n")
        output = write(tmp_path / "out", f"that {quote}s a well{hyphen}known truth , they say\n")
        return scores(compare([output], [reference]))

    assert scored("&apos;", " @-@ ") == scored("'", "-")


def mteval_nist(moses, folder, system, references):
    def sgml(kind, documents):
        text = f'<{kind} setid="t" srclang="en" trglang="da">\n'
        for name, sentences in enumerate(documents):
            segments = (f'<seg id="{n}">{escape(line, False)}</seg>\n' for n, line in enumerate(sentences, 1))
            text += f'<doc docid="d" sysid="s{name}">\n{"".join(segments)}</doc>\n'
        return write(folder / f"{kind}.sgm", f"{text}</{kind}>\n")

    source, output = sgml("srcset", [lines(system)]), sgml("tstset", [lines(system)])
    wanted = sgml("refset", map(lines, references))
    command = [moses / "scripts/generic/mteval-v13a.pl", "-c", "-n", "-s", source, "-r", wanted, "-t", output]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if missing := re.search(r"Can't locate (\S+)", done.stderr):
        pytest.skip(f"mteval-v13a.pl needs Perl's {missing[1]}")
    return re.search(r"NIST score = ([\d.]+)", done.stdout)[1]


def our_nist(system, references):
    return f"{scores(compare([system], references, scoring=NIST))[0]['NIST']:.4f}"


PRINTED_BY_MTEVAL = [
    (BASELINE, 1, "4.2546"),
    (BASELINE, 4, "4.9275"),
    (BETTER, 1, "5.6740"),
    (BETTER, 4, "7.0030"),
]


@pytest.mark.parametrize(("system", "count", "printed"), PRINTED_BY_MTEVAL)
def test_nist_is_mtevals(system, count, printed):
    assert our_nist(system, REFERENCES[:count]) == printed


@pytest.mark.parametrize(("system", "count", "printed"), PRINTED_BY_MTEVAL)
def test_mteval_prints_those_figures(moses, tmp_path, system, count, printed):
    assert mteval_nist(moses, tmp_path, system, REFERENCES[:count]) == printed


@pytest.mark.parametrize("count", [1, 4])
def test_nist_is_mtevals_on_europarl(moses, real_data, tmp_path, count):
    text = read(real_data / "europarl-en-da/test.da.gz").decode().splitlines()[:300]
    references = [save(tmp_path / f"ref{n}", damaged(text, 0.1 * n, n)) for n in range(count)]
    short = save(tmp_path / "out", [line.partition(" ")[2] for line in damaged(text, 0.4, 9)])
    assert our_nist(short, references) == mteval_nist(moses, tmp_path, short, references)


def meteor(output, *references):
    return meteor_statistics([output.split()], [each.split() for each in references])[0]


def test_meteor_has_the_chunks_of_its_papers_example():
    found = meteor("the president spoke to the audience", "the president then spoke to the audience")
    assert found == [6, 2, 6, 7]


def test_meteor_gives_a_repeated_word_to_the_longer_run():
    assert meteor("the cat saw the old dog", "the old dog saw the cat") == [6, 3, 6, 6]


def test_meteor_takes_the_best_reference():
    assert meteor("a b c", "c x a", "a b c d", "x") == [3, 1, 3, 4]


class Exact:
    """Stands in for NLTK's stemmer and its WordNet."""

    def stem(self, word):
        return word

    def synsets(self, word):
        return []


@given(*[st.lists(st.sampled_from("abcdefgh"), unique=True)] * 2)
def test_meteor_is_nltks_where_the_alignment_is_unique(output, reference):
    theirs = single_meteor_score(reference, output, stemmer=Exact(), wordnet=Exact())
    assert meteor_score(meteor_statistics([output], [reference])[0]) == pytest.approx(100 * theirs)


@given(*[st.lists(st.sampled_from("abc"), max_size=14)] * 2)
def test_meteor_links_every_word_that_can_be_linked(output, reference):
    assert meteor_statistics([output], [reference])[0][0] == (Counter(output) & Counter(reference)).total()


def test_a_system_of_blank_lines_scores_nothing(tmp_path):
    blank = write(tmp_path / "blank", "\n" * 12)
    found = scores(compare([BASELINE, blank], REFERENCES[:1]))[1]
    assert found == {"BLEU": 0, "NIST": 0, "METEOR": 0, "TER": 100, "chrF": 0}


def test_processes_change_nothing(tmp_path):
    text = [f"{line} {number}" for number in range(45) for line in lines(REFERENCES[0])]
    systems = [save(tmp_path / str(seed), damaged(text, 0.5, seed)) for seed in range(2)]
    references, scoring = [save(tmp_path / "ref", text)], Scoring(resamples=50)
    assert compare(systems, references, scoring=scoring, processes=2) == compare(
        systems, references, scoring=scoring
    )
