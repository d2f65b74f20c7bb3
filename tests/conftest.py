import os
from pathlib import Path

import pytest
from hypothesis import settings

from phrasefeat.stream.options import Streaming
from tests.support import ROOT

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def moses():
    """The folder of a built Moses, with bin/ and scripts/."""
    if not os.environ.get("MOSES_HOME"):
        pytest.skip("needs Moses: set MOSES_HOME")
    return Path(os.environ["MOSES_HOME"])


@pytest.fixture(scope="session")
def real_data():
    """Corpora and models that the project may not distribute."""
    folder = Path(os.environ.get("PHRASEFEAT_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("needs real corpora and models: set PHRASEFEAT_DATA")
    return folder


@pytest.fixture(
    params=[Streaming(threads=1), Streaming(threads=2, chunk_size=37)], ids=["one thread", "tiny chunks"]
)
def streaming(request):
    return request.param
