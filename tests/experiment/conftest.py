import pytest

pytest.importorskip("snakemake", reason="needs the extra experiment")
