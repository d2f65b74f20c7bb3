"""The findings about the text of a moses.ini: its sections, features and weights."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from phrasefeat.model.findings import Finding, in_ini
from phrasefeat.moses.ini import Ini, Line
from phrasefeat.moses.ini_reordering import weights_of_type
from phrasefeat.moses.ini_sections import FEATURES, SECTIONS
from phrasefeat.moses.ini_settings import table_factors
from phrasefeat.moses.probabilities import numbers_in
from phrasefeat.stream.output import is_file
from phrasefeat.stream.reader import has_bom

_ONE_SCORE = ("Distortion", "WordPenalty", "PhrasePenalty", "UnknownWordPenalty", "KENLM")
_TABLES = ("PhraseDictionary", "ProbingPT", "RuleTable", "Mmsapt")
_OLD_WEIGHTS = ("weight-t", "weight-d", "weight-l", "weight-w")
_COMMON_KEYS = {"name", "num-features", "path", "input-factor", "output-factor"}
_TUNING_KEYS = {
    "tuneable",
    "tuneable-components",
    "filterable",
    "verbosity",
    "require-sorting-after-source-context",
}
_KEYS = {
    "LexicalReordering": _COMMON_KEYS | {"type", "default-scores"},
    "PhraseDictionaryMemory": _COMMON_KEYS | _TUNING_KEYS | {"table-limit", "cache-size"},
    "KENLM": _TUNING_KEYS
    | {"name", "num-features", "path", "factor", "order", "lazyken", "load", "oov-feature"},
}
_XML_MODES = ("exclusive", "inclusive", "constraint", "ignore", "pass-through")


def ini_findings(ini: Ini) -> Iterator[Finding]:
    """What is amiss in an ini, whatever the files that it names hold."""
    if is_file(ini.file) and has_bom(Path(ini.file)):
        yield in_ini(
            "error", ini, ini.lines[0], "Moses stops at the byte order mark. Save the file without one"
        )
    yield from _section_findings(ini)
    names = ini.feature_names()
    for line, name in names.items():
        yield from (in_ini("error", ini, line, fault) for fault in _feature_faults(line))
        if list(names.values()).count(name) > 1:
            yield in_ini("error", ini, line, f"two features are called {name}. Give each its own name=")
        yield from _weight_findings(ini, line, name)
    if ini.section("ttable-file"):
        yield from _old_weight_findings(ini)
    else:
        yield from _stray_weights(ini, set(names.values()))
    yield from _mapping_findings(ini)
    yield from _lm_factor_findings(ini)


def _section_findings(ini: Ini) -> Iterator[Finding]:
    for section in dict.fromkeys(line.section for line in ini.lines):
        if (lines := ini.section(section)) and section not in SECTIONS:
            cause = f"Moses knows no section [{section}]" if section else "this line is in no section"
            yield in_ini("error", ini, lines[0], f"{cause}. Correct or delete it")
    for line in ini.section("xml-input")[:1]:
        if line.fields[0] not in _XML_MODES:
            yield in_ini("error", ini, line, f"[xml-input] must be one of {', '.join(_XML_MODES)}")
    old = [line for section in _OLD_WEIGHTS for line in ini.section(section)]
    if old and ini.section("weight"):
        message = "old-style weights cannot stand beside [weight]. Use convert-moses-ini-to-v2.perl"
        yield in_ini("error", ini, old[0], message)


def _feature_faults(line: Line) -> Iterator[str]:
    kind, *fields = line.fields
    if kind not in FEATURES:
        yield f"Moses has no feature {kind}. Check its spelling and letter case"
    if kind == "PhraseDictionaryMemory" and not {"input-factor", "output-factor"} <= line.options.keys():
        yield "Moses crashes without input-factor and output-factor here. Give both, as in input-factor=0"
    for key, count in Counter(field.partition("=")[0] for field in fields).items():
        if key in fields:
            yield f"{key!r} is no key=value. A path cannot hold a space"
        elif count > 1:
            yield f"{key} is given twice. Keep one"
        elif kind in _KEYS and key not in _KEYS[kind] and not key.startswith("sparse-"):
            yield f"{kind} takes no {key}. Correct or delete it"
    if (components := line.options.get("tuneable-components")) and components.count(",") + 1 != _scores(line):
        yield "tuneable-components needs one entry for each score"


def _scores(line: Line) -> int | None:
    """How many weights a feature needs, where that can be told."""
    kind, options = line.fields[0], line.options
    if kind == "LexicalReordering":
        return weights_of_type(options.get("type", ""))
    if kind in _ONE_SCORE and "oov-feature" not in options and "num-features" not in options:
        return 1
    stated = options.get("num-features", "")
    return (
        int(stated) if stated.isdecimal() and kind.startswith((*_TABLES, *_ONE_SCORE, "Generation")) else None
    )


def _weight_findings(ini: Ini, feature: Line, name: str) -> Iterator[Finding]:
    lines, scores = ini.weight_lines(name), _scores(feature)
    if lines and scores and len(lines[-1].fields) - 1 != scores:
        message = f"{name} has {len(lines[-1].fields) - 1} weights for {scores} scores. Give one for each"
        yield in_ini("error", ini, lines[-1], message)
    if len(lines) > 1:
        yield in_ini("warning", ini, lines[0], f"a later line for {name} overrides this one. Keep one")
    weighed_elsewhere = any(ini.section(section) for section in ("weight-file", *_OLD_WEIGHTS))
    if scores and not (lines or weighed_elsewhere) and feature.fields[0] != "UnknownWordPenalty":
        yield in_ini(
            "warning", ini, feature, f"{name} has no weights, so Moses takes 1. Add them to [weight]"
        )


def _stray_weights(ini: Ini, names: set[str]) -> Iterator[Finding]:
    for line in ini.section("weight"):
        label, *values = line.fields
        name = label.removesuffix("=")
        if name == label or not numbers_in(" ".join(values).encode(errors="replace")):
            yield in_ini(
                "error", ini, line, "write weights as 'Name= 0.2 0.2', with a space only after the ="
            )
        elif name not in names and name.partition("_")[0] not in names:
            yield in_ini("error", ini, line, f"no feature is called {name}. Correct or delete these weights")


def _old_weight_findings(ini: Ini) -> Iterator[Finding]:
    for tables, column, section, more in (
        ("ttable-file", 3, "weight-t", 0),
        ("distortion-file", 2, "weight-d", 1),
    ):
        lines, weights = ini.section(tables), ini.section(section)
        widths = [field for line in lines for field in line.fields[column : column + 1] if field.isdecimal()]
        scores = sum(map(int, widths)) + more
        if lines and len(widths) == len(lines) and len(weights) != scores:
            message = f"[{section}] has {len(weights)} weights for {scores} scores. Give one a line"
            yield in_ini("error" if len(weights) < scores else "warning", ini, lines[0], message)


def _mapping_findings(ini: Ini) -> Iterator[Finding]:
    features = sum(line.fields[0].startswith(_TABLES) for line in ini.section("feature"))
    tables = features + len(ini.section("ttable-file"))
    if not tables:
        yield in_ini("error", ini, None, "no phrase table is loaded here. Is this a whole moses.ini?")
    for line in ini.section("mapping") if tables else ():
        if line.fields[-2:-1] == ["T"] and line.fields[-1].isdecimal() and int(line.fields[-1]) >= tables:
            yield in_ini("error", ini, line, f"there is no table {line.fields[-1]}. They count from 0")


def _lm_factor_findings(ini: Ini) -> Iterator[Finding]:
    features = ini.section("feature")
    makers = [line for line in features if line.fields[0].startswith((*_TABLES, "Generation"))]
    made = {factor for line in makers for factor in table_factors(line)[1]}
    for line in features if makers else ():
        if line.fields[0] == "KENLM" and (factor := line.options.get("factor", "0")) not in made:
            yield in_ini(
                "error", ini, line, f"no table has the output factor {factor}, so Moses crashes. Correct it"
            )
