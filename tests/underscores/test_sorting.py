import resource

import pytest
from hypothesis import given
from hypothesis import strategies as st

from phrasefeat.errors import DataError
from phrasefeat.moses.sorter import Sorter
from phrasefeat.stream.spool import Spilling
from tests.support import run, table_of, write


@given(
    st.lists(st.lists(st.text("ab\t é", max_size=4).map(lambda text: "y" * 62 * ("é" in text) + text))),
    st.sampled_from([1, 300, 3000, 1 << 20]),
)
def test_the_sorter_sorts_by_bytes(blocks, memory):
    with Sorter(Spilling(memory=memory)) as sorter:
        for block in blocks:
            sorter.compress = len(block) % 2 == 0
            sorter.add("".join(f"{line}\n" for line in block).encode())
        results = [b"".join(sorter.sorted()) for _ in range(2)]
    lines = sorted(line.encode() for block in blocks for line in block)
    assert results == [b"".join(line + b"\n" for line in lines)] * 2


@pytest.mark.parametrize("step", [1, -1, 7919], ids=["one run", "more runs than a merge takes", "mixed"])
def test_many_batches(step):
    lines = [b"%03d\n" % (number * step % 500) for number in range(500)]
    with Sorter(Spilling(memory=1)) as sorter:
        for line in lines:
            sorter.add(line)
        assert b"".join(sorter.sorted()) == b"".join(sorted(lines))


@pytest.mark.parametrize("batches", [1, 3])
def test_a_failed_spill_is_reported(tmp_path, batches):
    spilling = Spilling(memory=1, temp_dir=tmp_path)
    tmp_path.rmdir()

    def sort():
        with Sorter(spilling) as sorter:
            for _ in range(batches):
                sorter.add(b"a\n")
            sorter.sorted()

    with pytest.raises(DataError, match="Give another --temp-dir"):
        sort()


@pytest.mark.parametrize(
    ("words", "step", "piped"),
    [("a b", 1, True), ("a b", -1, False), ("a_b", 1, False)],
    ids=["from a pipe", "unsorted", "every row joined"],
)
def test_a_whole_table_is_spilled_in_half_its_size(tmp_path, words, step, piped):
    rows = table_of(f"{words} {number:06}" for number in range(200_000)).encode().splitlines(keepends=True)
    text = b"".join(rows[::step])

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(text) // 2,) * 2)

    table = "-" if piped else write(tmp_path / "table", text)
    options = "--all", "--memory", "4M", "--temp-dir", tmp_path, "-o", "-"
    done = run("remove-underscores", table, *options, stdin=text * piped, preexec_fn=small_disk)
    assert [row.split(b" |||")[0] for row in done.stdout.splitlines()] == [
        b"a b %06d" % number for number in range(200_000)
    ]
