"""The settings of a moses.ini that MWEs bear on."""

from phrasefeat.moses.ini import Ini, Line

_DEFAULT_LENGTH = 20


def max_phrase_length(ini: Ini) -> int:
    """Moses never looks up a source phrase with more tokens."""
    lines = ini.section("max-phrase-length")
    if lines and not lines[0].fields[0].isdecimal():
        raise ini.error(lines[0], "[max-phrase-length] must be a whole number")
    return int(lines[0].fields[0]) if lines else _DEFAULT_LENGTH


def allow_length(ini: Ini, tokens: int) -> list[str]:
    """Let Moses use source phrases of so many tokens. Return a note if that took a change."""
    if tokens <= max_phrase_length(ini):
        return []
    ini.set_value("max-phrase-length", str(tokens))
    return [f"[max-phrase-length] is now {tokens}, for the longest source phrase."]


def table_factors(line: Line) -> tuple[list[str], list[str]]:
    """The source and the target factors of a phrase or reordering table's line, in either style."""
    if line.section == "feature":
        source, target = (line.options.get(key, "0") for key in ("input-factor", "output-factor"))
    elif line.section == "ttable-file":
        source, target = line.fields[1:3]
    else:
        source, _, target = line.fields[0].partition("-")
    return source.split(","), target.split(",")


def reads_markup(ini: Ini) -> bool:
    """By default, Moses translates ``<zone>`` as a word."""
    return ini.value("xml-input") not in (None, "pass-through")


def allow_zones(ini: Ini) -> list[str]:
    """Let Moses obey zones. Return a note if that took a change."""
    if reads_markup(ini):
        return []
    ini.set_value("xml-input", "exclusive")
    return ["[xml-input] is now exclusive, so that Moses obeys the zones."]
