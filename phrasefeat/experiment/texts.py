"""Plans the text steps, in their order: clean, truecase, find names, mark definiteness, lower-case, join."""

from dataclasses import dataclass

from phrasefeat.experiment.config import Config, Corpus
from phrasefeat.experiment.steps import FROM, PHRASEFEAT, THREADS, TO, Plan, Product, Step, Word
from phrasefeat.experiment.systems import DEFINITE_OPTIONS, System
from phrasefeat.experiment.tasks.clean import clean

SOURCE, TARGET = "source", "target"
TEXT = "text"


@dataclass(frozen=True)
class Text:
    """One file of a set: ``part`` is ``train``, ``tune``, ``test-NAME`` or ``lm``."""

    part: str
    side: str
    number: int = 0

    @property
    def file(self) -> str:
        """Its name among the cleaned files."""
        return f"{self.side}{self.number or ''}"


class Texts:
    """Adds the steps that make a text to a plan, and returns that text."""

    def __init__(self, config: Config, plan: Plan) -> None:
        self._config = config
        self._plan = plan
        self.sets: dict[str, Corpus] = {"train": config.train, "tune": config.tune}
        self.sets |= {f"test-{name}": corpus for name, corpus in config.test.items()}

    def cleaned(self, part: str) -> Step:
        """The sentences of a set that are used, as Moses wants them."""
        step = self._plan.step("clean", part)
        if part == "lm":
            return step.call(clean, sources=self._config.lm.extra, targets=[], name=TARGET)
        corpus = self.sets[part]
        return step.call(
            clean,
            sources=corpus.source,
            targets=corpus.target,
            sentences=corpus.sentences,
            max_length=corpus.max_length,
            training=part == "train",
            lemmas=self._config.train.target_lemmas if part == "train" else None,
        )

    def prepared(self, text: Text, system: System) -> Product:
        """A text with all but its MWE marks."""
        definite = system.definite_on(text.side)
        marked = self._marked(text, definite)
        if self._config.casing != "lowercase":
            return marked
        step = self._plan.step("lowercase", text.part, text.file, *filter(None, [definite]))
        return step.run(self._plan.script("tokenizer/lowercase.perl"), FROM, marked, TO, TEXT) / TEXT

    def references(self, part: str, system: System) -> list[Product]:
        """The prepared target files of a set."""
        return [self.prepared(Text(part, TARGET, n), system) for n in range(len(self.sets[part].target))]

    def training_source(self, system: System) -> Product:
        """The source side that a system's model is trained on."""
        plain = self.prepared(Text("train", SOURCE), system)
        if not system.trained.uses("S"):
            return plain
        return self._annotated(
            plain, "train", system.trained, "--for", "train", *self.matching(system.trained)
        )

    def decoder_input(self, part: str, system: System, model: Product) -> Product:
        """What the decoder reads for a tuning or test set."""
        plain = self.prepared(Text(part, SOURCE), system)
        if not system.uses("SZ"):
            return plain
        seen = [] if self._config.mwe.seen else ["--no-seen"]
        return self._annotated(plain, part, system, "--model", model, *seen)

    def matching(self, system: System) -> list[Word]:
        """The options that give a command the lists of a system's terms."""
        mwe = self._config.mwe
        options: list[Word] = [*(["--literal"] * mwe.literal), *(["--no-lemmas"] * (not mwe.lemmas))]
        for excluded in mwe.exclude:
            options += ["--exclude", excluded]
        for name, file in self.lists(system.lists).items():
            options += ["--list", (f"{name}=", file)]
        return options

    def lists(self, names: frozenset[str]) -> dict[str, Word]:
        """The files of those lists that are not built in."""
        files: dict[str, Word] = dict(self._config.mwe.lists)
        if "NE" in names and "NE" not in files and self._config.mwe.names == "corpus":
            step = self._plan.step("names", "train", threaded=True)
            text = self._truecased(Text("train", SOURCE))
            tagger = () if self._config.is_english else ("--tagger", "capitals")
            command = ("find-names", *(self._config.options.find_names or tagger))
            self._plan.trials.add((SOURCE, command))
            step.run(*PHRASEFEAT, *command, text, "-o", "names", "--threads", THREADS)
            files["NE"] = step / "names"
        return {name: file for name, file in files.items() if name in names}

    def _annotated(self, plain: Product, part: str, system: System, *options: Word) -> Product:
        step = self._plan.step("annotate", part, system.name, threaded=True)
        step.run(
            *PHRASEFEAT, "annotate", str(system.condition), plain, "-o", TEXT, "--threads", THREADS, *options
        )
        return step / TEXT

    def _truecased(self, text: Text) -> Product:
        cleaned = self.cleaned(text.part) / text.file
        if self._config.casing == "keep":
            return cleaned
        model = self._plan.step("truecaser", text.side)
        corpus = self.cleaned("train") / text.side
        model.run(self._plan.script("recaser/train-truecaser.perl"), "--model", "model", "--corpus", corpus)
        step = self._plan.step("truecase", text.part, text.file)
        step.run(
            self._plan.script("recaser/truecase.perl"), "--model", model / "model", FROM, cleaned, TO, TEXT
        )
        return step / TEXT

    def _marked(self, text: Text, definite: str | None) -> Product:
        cased = self._truecased(text)
        if definite is None:
            return cased
        options = self._config.options
        further = options.definite_source if text.side == SOURCE else options.definite_target
        command = ("definite", "mark", "--pair", self._config.pair, *DEFINITE_OPTIONS[definite], *further)
        self._plan.trials.add((text.side, command))
        seen: list[Word] = []
        if text.side == SOURCE and text.part != "train" and self._config.mwe.seen:
            seen = ["--seen", self._marked(Text("train", SOURCE), definite)]
        step = self._plan.step("definite", text.part, text.file, definite, threaded=True)
        return step.run(*PHRASEFEAT, *command, cased, "-o", TEXT, "--threads", THREADS, seen) / TEXT
