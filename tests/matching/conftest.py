import json

import pytest

from phrasefeat import Matching, Streaming, find_spans
from tests.support import write


@pytest.fixture
def spans(tmp_path):
    """The spans of one line. ``entries`` is the content of a list called MINE."""

    def find(line, scheme="NE+VAA+NN", entries=None, **options):
        if entries is not None:
            scheme, options["lists"] = "MINE", {"MINE": write(tmp_path / "list", entries)}
        text, output = write(tmp_path / "text", line), tmp_path / "spans"
        find_spans(scheme, text, output, matching=Matching(**options), streaming=Streaming(force=True))
        return json.loads(output.read_bytes())

    return find


@pytest.fixture
def matched(spans):
    """The tokens of each match, as text."""

    def find(line, *arguments, **options):
        tokens = [token for token in line.replace("\t", " ").split(" ") if token]
        return [" ".join(tokens[i] for i in span["tokens"]) for span in spans(line, *arguments, **options)]

    return find
