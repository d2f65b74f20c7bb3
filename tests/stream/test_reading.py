import bz2
import gzip
import lzma
import random
import threading
import time

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from xopen import xopen

from phrasefeat import DataError, Streaming
from phrasefeat.stream.reader import MAX_LINE, read_chunks, read_lines
from phrasefeat.stream.workers import ordered_map
from tests.support import write

TEXT = b"".join(b"line %d\n" % number for number in range(5000))


@pytest.fixture(params=["gz", "bz2", "xz", "zst"])
def compressed(request, tmp_path):
    with xopen(tmp_path / f"text.{request.param}", "wb", threads=0) as file:
        file.write(TEXT)
    return (tmp_path / f"text.{request.param}").read_bytes()


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text("ab \r\n\u2028\x85").map(str.encode), st.integers(1, 9), st.booleans())
def test_chunks_are_whole_lines(tmp_path, text, size, bom):
    assume(b"\n" in text[:-1] or text.count(b"\r") < 2)  # Such a file is refused for its line ends.
    chunks = list(
        read_chunks(write(tmp_path / "text", b"\xef\xbb\xbf" * bom + text), Streaming(chunk_size=size))
    )
    assert b"".join(chunk.text() for chunk in chunks) == (text.removesuffix(b"\n") + b"\n" if text else b"")
    line = 1
    for chunk in chunks:
        assert (chunk.first_line, chunk.lines, chunk.text()[-1:]) == (line, chunk.text().count(b"\n"), b"\n")
        line += chunk.lines


@pytest.mark.parametrize("end", [b"", b"\r", b"\n", b"\r\n"])
@pytest.mark.parametrize("size", [1, 6, 1 << 20])
def test_lines_that_end_in_cr_alone_are_refused(tmp_path, end, size):
    with pytest.raises(DataError, match="line 1: the lines end in CR alone"):
        list(read_lines(write(tmp_path / "text", b"a\rb\rc" + end), Streaming(chunk_size=size)))


def test_compression_is_told_by_content(tmp_path, compressed):
    assert list(read_lines(write(tmp_path / "text", compressed * 2))) == TEXT.splitlines() * 2


def test_a_plain_file_may_be_called_gz(tmp_path):
    (tmp_path / "text.gz").write_bytes(TEXT)
    assert list(read_lines(tmp_path / "text.gz")) == TEXT.splitlines()


def test_truncation(tmp_path, compressed):
    with pytest.raises(DataError, match="truncated"):
        list(read_lines(write(tmp_path / "text", compressed[:-5])))


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_damage(tmp_path, compress):
    data = bytearray(compress(TEXT))
    data[len(data) // 2] ^= 0xFF
    with pytest.raises(DataError, match=r"damaged|truncated"):
        list(read_lines(write(tmp_path / "text", bytes(data))))


@pytest.mark.parametrize("size", [1 << 16, 1 << 20])
def test_the_line_limit_is_exact(tmp_path, size):
    def lines(length):
        return list(
            read_lines(
                write(tmp_path / "text", b"a\n" + b"x" * length + b"\nb\n"), Streaming(chunk_size=size)
            )
        )

    assert len(lines(MAX_LINE)) == 3
    with pytest.raises(DataError, match="line 2: this line is over 1 MiB"):
        lines(MAX_LINE + 1)


def test_results_keep_their_order_and_reading_stays_close_ahead():
    taken, chance = [], random.Random(0)

    def items():
        for item in range(200):
            taken.append(item)
            yield item, chance.random() / 2000

    def work(item):
        time.sleep(item[1])
        return item[0]

    for expected, result in enumerate(ordered_map(work, items(), 3)):
        assert result == expected
        assert len(taken) <= expected + 6


def test_the_first_error_in_the_input_wins():
    later_failed = threading.Event()

    def work(item):
        if item == 1:
            later_failed.set()
        later_failed.wait(5)
        raise ValueError(item)

    with pytest.raises(ValueError, match="0"):
        list(ordered_map(work, range(4), 2))
