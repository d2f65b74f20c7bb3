import pytest

from phrasefeat.definite.mark import mark_definite
from phrasefeat.definite.unmark import unmark_definite
from phrasefeat.stream.options import Streaming
from tests.support import read, write


class Job:
    """Runs a job on some text and returns its output. ``summary`` is the last run's."""

    def __init__(self, function, folder, **defaults):
        self.function, self.folder, self.defaults = function, folder, defaults

    def __call__(self, content, streaming=None, **options):
        source, output = write(self.folder / "in", content), self.folder / "out"
        output.unlink(missing_ok=True)
        options = {**self.defaults, **options, "streaming": streaming or Streaming(threads=1)}
        self.summary = self.function(source, output, **options)
        return read(output).decode(errors="surrogateescape")


@pytest.fixture(scope="module")
def mark(tmp_path_factory):
    return Job(mark_definite, tmp_path_factory.mktemp("mark"), pair="en-da", format="factored")


@pytest.fixture(scope="module")
def unmark(tmp_path_factory):
    return Job(unmark_definite, tmp_path_factory.mktemp("unmark"))
