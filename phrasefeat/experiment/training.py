"""Plans the steps from prepared text to a model that is ready for tuning."""

from phrasefeat.experiment.config import Config
from phrasefeat.experiment.steps import (
    FROM,
    MEMORY,
    PHRASEFEAT,
    PIPE,
    THREADS,
    TO,
    Plan,
    Product,
    Program,
    Step,
    Word,
)
from phrasefeat.experiment.systems import System
from phrasefeat.experiment.tasks.align import align
from phrasefeat.experiment.tasks.clean import LEMMAS
from phrasefeat.experiment.texts import TARGET, TEXT, Text, Texts

INI = "moses.ini"
HEURISTIC = "grow-diag-final-and"
REORDERING = ("-reordering", "msd-bidirectional-fe")
LANGUAGES = ("-f", "f", "-e", "e")
_TRAINING_PROGRAMS = ("extract", "score", "consolidate", "lexical-reordering-score")
_GIZA_PROGRAMS = {"giza": ("GIZA++", "mkcls"), "mgiza": ("mgiza", "mkcls", "merge_alignment.py")}


class Models:
    """Adds the steps that make a model to a plan, and returns its moses.ini."""

    def __init__(self, config: Config, plan: Plan, texts: Texts) -> None:
        self._config = config
        self._plan = plan
        self._texts = texts
        self._train_model = plan.script("training/train-model.perl")

    def ready(self, system: System) -> Product:
        """A system's model, with its tables rewritten and checked."""
        trained = self._configured(system.trained)
        if not system.uses("SADZ"):
            return trained
        step = self._plan.step("apply", system.name, threaded=True)
        options = ["--threads", THREADS, *self._texts.matching(system), *self._config.options.apply]
        step.run(*PHRASEFEAT, "apply", str(system.condition), trained, "-o", step / "model", *options)
        step.run(*PHRASEFEAT, "check", step / f"model/{INI}")
        return step / f"model/{INI}"

    def _configured(self, system: System) -> Product:
        """The ini is a step of its own, so that another language model does not train the tables again."""
        step = self._plan.step("ini", system.name)
        language_model = (f"0:{self._config.lm.order}:", self._language_model(system), ":8")
        tables: list[Word] = ["-model-dir", self._tables(system) / "model", *REORDERING]
        step.run(
            self._train_model, "-do-steps", 9, *LANGUAGES, *tables, "-lm", language_model, "-config", INI
        )
        return step / INI

    def _language_model(self, system: System) -> Product:
        lm = self._config.lm
        parts = ["train", "lm"] if lm.extra else ["train"]
        step = self._plan.step("lm", system.definite_on(TARGET) or "plain")
        step.run(
            ["cat", *(self._texts.prepared(Text(part, TARGET), system) for part in parts), PIPE],
            [self._plan.binary("lmplz"), "-o", lm.order, "-S", MEMORY, "-T", "./", "--discount_fallback"],
            [TO, "arpa"],
        )
        return step.run(self._plan.binary("build_binary"), "arpa", "lm").run("rm", "arpa") / "lm"

    def _tables(self, system: System) -> Step:
        step = self._plan.step("train", system.name, threaded=True)
        step.run("mkdir", "model")
        step.run("ln", "-s", self._texts.training_source(system), "corpus.f")
        step.run("ln", "-s", self._texts.prepared(Text("train", TARGET), system), "corpus.e")
        step.run(
            [self._train_model, "-do-steps", "4-7", "-root-dir", ".", "-corpus", "corpus", *LANGUAGES],
            ["-alignment-file", self._aligned(system) / "aligned", "-alignment", HEURISTIC, *REORDERING],
            ["-max-phrase-length", self._config.train.max_phrase_length, "-cores", THREADS],
        )
        step.run("find", "model", "-name", "extract.*", "-delete")
        return step.needs(*map(self._plan.binary, _TRAINING_PROGRAMS))

    def _aligned(self, system: System) -> Step:
        step = self._plan.step("align", system.name, threaded=True)
        lowercase = self._plan.script("tokenizer/lowercase.perl")
        step.run(lowercase, FROM, self._source_lemmas(system), TO, "corpus.f")
        step.run(lowercase, FROM, self._target_lemmas(system), TO, "corpus.e")
        tool, folder = self._config.align.tool, self._config.align.folder
        if folder is None:
            return step.call(align, source="corpus.f", target="corpus.e", output=f"aligned.{HEURISTIC}")
        step.run("export", "USER=moses")  # GIZA++ crashes where USER is not set, as in a container.
        threads: list[Word] = ["-mgiza", "-mgiza-cpus", THREADS] if tool == "mgiza" else []
        step.run(
            [self._train_model, "-do-steps", "1-3", "-root-dir", "giza", "-corpus", "corpus", *LANGUAGES],
            [
                "-alignment-file",
                "aligned",
                "-alignment",
                HEURISTIC,
                "-external-bin-dir",
                str(folder),
                *threads,
            ],
        )
        return step.needs(
            self._plan.binary("symal"), *(Program(folder / name) for name in _GIZA_PROGRAMS[tool])
        )

    def _source_lemmas(self, system: System) -> Product:
        words = self._texts.training_source(system)
        if not self._config.is_english:
            return words
        step = self._plan.step("lemmatize", system.name, threaded=True)
        return step.run(*PHRASEFEAT, "lemmatize", words, "-o", TEXT, "--threads", THREADS) / TEXT

    def _target_lemmas(self, system: System) -> Product:
        if self._config.train.target_lemmas:
            return self._texts.cleaned("train") / LEMMAS
        return self._texts.prepared(Text("train", TARGET), system)
