"""An experiment's config file. Users store these: a key keeps its name, meaning and default in its version."""

import os
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from phrasefeat.errors import DataError, UsageError
from phrasefeat.experiment.systems import System
from phrasefeat.lexicon.schemes import list_name
from phrasefeat.stream.options import StrPath
from phrasefeat.stream.reader import decode, read_whole

VERSION = 1


def _located(path: Path, info: ValidationInfo) -> Path:
    assert info.context is not None
    return Path(os.path.normpath(info.context["folder"] / path.expanduser()))


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _list_name(name: str) -> str:
    try:
        return list_name(name)
    except UsageError as error:
        raise ValueError(str(error)) from None


Located = Annotated[Path, AfterValidator(_located)]
Files = Annotated[tuple[Located, ...], BeforeValidator(_listed)]
Count = Annotated[int, Field(ge=1, strict=True)]
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$")]
_FORMS = {
    "lm": 'write a number and K, M, G, T or %, as in "2G"',
    "options": 'give each word apart, with no quotes or slashes in it, as in ["-s", "500"]',
}


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)


class Corpus(_Section):
    """Parallel text. Several targets are several references; several sources are a reversed set."""

    source: Annotated[Files, Field(min_length=1)]
    target: Annotated[Files, Field(min_length=1)]
    sentences: Count | None = None
    max_length: Count | None = None


class Training(Corpus):
    """The training corpus, and how phrases are taken from it."""

    max_length: Annotated[Count, Field(le=1000)] = 80
    target_lemmas: Located | None = None
    max_phrase_length: Count = 10

    @model_validator(mode="after")
    def _one_file_a_side(self) -> Self:
        if len(self.source) > 1 or len(self.target) > 1:
            raise ValueError("training takes one source file and one target file. Concatenate the parts")
        return self


class Tuning(Corpus):
    """The tuning set, and how MERT runs."""

    runs: Count = 3
    max_iterations: Count = 25
    seed: Count = 1
    test_every_run: bool = False


class LanguageModel(_Section):
    """The KenLM model of the training corpus' target side and any extra text."""

    order: Annotated[Count, Field(ge=2, le=6)] = 5
    extra: Files = ()
    memory: Annotated[str, Field(pattern=r"^\d+[KMGT%]$")] = "2G"


class Alignment(_Section):
    """The word aligner. ``folder`` holds the programs of GIZA++ or mgiza."""

    tool: Literal["thot", "giza", "mgiza"] = "thot"
    folder: Located | None = None

    @model_validator(mode="after")
    def _folder_goes_with_giza(self) -> Self:
        if (self.tool == "thot") != (self.folder is None):
            raise ValueError('tool = "giza" or "mgiza" and folder go together. Give both or neither')
        return self


class Mwes(_Section):
    """Which MWEs there are, and how they are matched."""

    names: Literal["corpus", "wordnet"] = "corpus"
    lists: dict[Annotated[str, AfterValidator(_list_name)], Located] = {}
    exclude: Files = ()
    lemmas: bool = True
    literal: bool = False
    seen: bool = True


class Options(_Section):
    """Further command-line words for the programs that have many options."""

    decoder: tuple[Annotated[str, Field(pattern=r"^[\w.=-]+$")], ...] = ()
    apply: tuple[str, ...] = ()
    find_names: tuple[str, ...] = ()
    definite_source: tuple[str, ...] = ()
    definite_target: tuple[str, ...] = ()


class Config(_Section):
    """A whole config file, with absolute paths. docs/experiments.md describes each key."""

    version: Literal[1] = 1
    pair: Annotated[str, Field(pattern=r"^[a-z]{2,3}-[a-z]{2,3}$")]
    conditions: Annotated[tuple[str, ...], BeforeValidator(_listed)]
    moses: Located
    work: Located
    casing: Literal["truecase", "lowercase", "keep"] = "truecase"
    threads: Count = 4
    train: Training
    tune: Tuning
    test: Annotated[dict[Name, Corpus], Field(min_length=1)]
    lm: LanguageModel = LanguageModel()
    align: Alignment = Alignment()
    mwe: Mwes = Mwes()
    options: Options = Options()

    @property
    def is_english(self) -> bool:
        """Whether the source is English, as our lemmas and the default name tagger are."""
        return self.pair.startswith("en-")

    @property
    def systems(self) -> list[System]:
        """The conditions, each once, with the baseline first."""
        return list(dict.fromkeys([System(), *map(System.parse, self.conditions)]))


def load_config(path: StrPath) -> Config:
    """Read a config file. Its relative paths start at its own folder."""
    lines = _lines(path)
    try:
        written = tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as error:
        raise DataError(path, None, f"this is not TOML: {error}. Put text and paths in quotes") from None
    if isinstance(version := written.get("version"), int) and version > VERSION:
        cause = f"this config has version {version}, and this phrasefeat reads up to {VERSION}. Upgrade it"
        raise DataError(path, _line_of(("version",), lines), cause)
    try:
        return Config.model_validate(
            _defaults(Path(path)) | written, context={"folder": Path(path).absolute().parent}
        )
    except ValidationError as error:
        # A misspelt key is also a missing one, and the misspelling is the cause.
        first = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        keys = tuple(key for key in first["loc"] if isinstance(key, str) and key != "[key]")
        raise DataError(path, _line_of(keys, lines), _cause(keys, first["type"], first["msg"])) from None


def setting_error(path: StrPath, key: str, cause: str) -> DataError:
    """An error about a setting, such as ``train.max_length``, with its line."""
    return DataError(path, _line_of(tuple(key.split(".")), _lines(path)), cause)


def _lines(path: StrPath) -> list[str]:
    return decode(read_whole(path, "a config", 1), path).replace("\r\n", "\n").split("\n")


def _defaults(path: Path) -> dict[str, Any]:
    moses = os.environ.get("MOSES_HOME")
    return {"work": f"{path.stem}.work"} | ({"moses": Path(moses).absolute()} if moses else {})


def _cause(keys: tuple[str, ...], kind: str, message: str) -> str:
    key = ".".join(keys)
    if kind == "missing":
        return f"{key} is missing" + (". Name Moses' folder, or set MOSES_HOME" if key == "moses" else "")
    if kind == "extra_forbidden":
        return f"there is no setting {key}. Check its spelling, and the [section] it stands under"
    if kind == "model_type" and keys[0] == "test":
        return "each test set needs a name, as in [test.news]"
    if kind == "string_pattern_mismatch":
        return f"{key}: {_FORMS.get(keys[0], 'use letters, digits, - and _ only')}"
    return f"{key}: {message.removeprefix('Value error, ')}"


def _line_of(keys: tuple[str, ...], lines: list[str]) -> int | None:
    """The line of a key, or else of the nearest section around it. tomllib keeps no positions."""
    section: tuple[str, ...] = ()
    found: dict[tuple[str, ...], int] = {}
    for number, line in enumerate(lines, 1):
        if header := re.match(r"\s*\[([^\],]+)\]", line):
            section = tuple(re.findall(r"[\w-]+", header[1]))
            found[section] = number
        elif key := re.match(r"\s*([\w-]+)\s*=", line):
            found[*section, key[1]] = number
    return next((found[keys[:end]] for end in range(len(keys), 0, -1) if keys[:end] in found), None)
