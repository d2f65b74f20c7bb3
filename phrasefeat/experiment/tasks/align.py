"""Word alignment without GIZA++: thot's version of eflomal in both directions, and grow-diag-final-and."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from phrasefeat.errors import import_extra
from phrasefeat.stream.reader import read_lines


def align(source: str, target: str, output: str) -> None:
    """Write the links of each sentence pair, as ``0-0 1-2``. The same corpus gives the same links."""
    thot = import_extra("thot.alignment", "experiment")
    model = thot.SymmetrizedAlignmentModel(_trained(thot, source, target), _trained(thot, target, source))
    model.heuristic = thot.SymmetrizationHeuristic.GROW_DIAG_FINAL_AND
    with Path(output).open("w") as links:
        for pair in range(model.num_training_alignments):
            rows, columns = model.get_training_alignment(pair)[1].to_numpy().nonzero()
            print(*(f"{row}-{column}" for row, column in zip(rows, columns, strict=True)), file=links)


def _trained(thot: Any, source: str, target: str) -> Any:
    model = thot.EflomalAlignmentModel()
    model.deterministic = True
    model.emit_training_alignments = True
    for pair in zip(_sentences(source), _sentences(target), strict=True):
        model.add_sentence_pair(*pair)
    model.start_training()
    for _ in range(model.scheduled_iterations):
        model.train()
    model.end_training()
    return model


def _sentences(path: str) -> Iterator[list[str]]:

    for line in read_lines(path):
        yield [word.decode() for word in line.split()]
