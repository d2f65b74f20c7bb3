"""An output folder, and links in it, that a failed job takes away again."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from phrasefeat.errors import DataError, UsageError
from phrasefeat.stream.options import STANDARD, StrPath


@contextmanager
def output_folder(path: StrPath) -> Iterator[Path]:
    """A folder to write in, made if need be."""
    if path == STANDARD:
        raise UsageError("this job writes several files, so -o must name a folder")
    folder = Path(path)
    if folder.exists() and not folder.is_dir():
        raise DataError(folder, None, "this is a file, and -o must name a folder")
    made = [place for place in (folder, *folder.parents) if not place.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    try:
        yield folder
    except BaseException:
        with suppress(OSError):  # Another run is writing there.
            for place in made:
                place.rmdir()
        raise


@contextmanager
def link(path: Path, target: Path, force: bool) -> Iterator[None]:
    """Make ``path`` a symbolic link. Only another link is ever replaced, and a failure puts that back."""
    earlier = path.readlink() if path.is_symlink() else None
    if (earlier and not force) or (path.exists() and not earlier):
        remedy = "Use --force to replace it" if earlier else "Move it away"
        raise DataError(path, None, f"this output exists already. {remedy}")
    target = target.resolve()
    path.unlink(missing_ok=True)
    path.symlink_to(target)
    try:
        yield
    except BaseException:
        path.unlink()
        if earlier:
            path.symlink_to(earlier)
        raise
