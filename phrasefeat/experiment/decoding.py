"""Plans tuning, translation and scoring: the end of every plan."""

from collections.abc import Sequence

from phrasefeat.experiment.config import Config
from phrasefeat.experiment.steps import FROM, PHRASEFEAT, THREADS, TO, Plan, Product, Shell, Step
from phrasefeat.experiment.systems import System
from phrasefeat.experiment.tasks.median import RUNS, keep_median
from phrasefeat.experiment.tasks.results import write_results
from phrasefeat.experiment.texts import SOURCE, TARGET, TEXT, Text, Texts
from phrasefeat.experiment.training import INI, Models
from phrasefeat.lexicon.schemes import Scheme

_TUNING_PROGRAMS = ("extractor", "mert", "pro", "kbmira", "evaluator")  # mert-moses.pl insists on all.


def make_plan(config: Config) -> Plan:
    """Every step of an experiment."""
    plan = Plan(config.work, config.moses)
    decoder = _Decoder(config, plan)
    for name in config.test:
        decoder.results(name, config.systems)
    return plan


class _Decoder:
    def __init__(self, config: Config, plan: Plan) -> None:
        self._config = config
        self._plan = plan
        self._texts = Texts(config, plan)
        self._models = Models(config, plan, self._texts)
        self._runs = range(1, config.tune.runs + 1)

    def results(self, test: str, systems: Sequence[System]) -> None:
        part, plain, mwe = f"test-{test}", System(), self._config.mwe
        lists = frozenset[str]().union(*(system.lists for system in systems))
        self._plan.step("results", test, threaded=True).call(
            write_results,
            test=test,
            references=self._texts.references(part, plain),
            source=self._texts.prepared(Text(part, SOURCE), plain),
            copies=len(self._config.test[test].source),
            scheme=str(Scheme.of(lists)) if lists else None,
            matching={
                "lists": self._texts.lists(lists),
                "exclude": mwe.exclude,
                "literal": mwe.literal,
                "lemmas": mwe.lemmas,
            },
            systems={system.name: self._outcome(part, system) for system in systems},
        )

    def _outcome(self, part: str, system: System) -> dict[str, object]:
        median = self._median(system.tuned)
        outcome: dict[str, object] = {"tuning": median / RUNS}
        if self._config.tune.test_every_run:
            tuned = {run: self._tuned(system.tuned, run) for run in self._runs}
            return outcome | {"outputs": [self._translated(part, system, tuned[run], run) for run in tuned]}
        return outcome | {"outputs": [self._translated(part, system, median / INI)]}

    def _translated(self, part: str, system: System, weights: Product, *run: int) -> Product:
        step = self._plan.step("decode", part, system.name, *run, threaded=True)
        substitute = self._plan.script("ems/support/substitute-weights.perl")
        step.run(substitute, self._filtered(part, system), weights, INI)
        step.run(
            [self._plan.binary("moses"), "-f", INI, "-v", 0, "-threads", THREADS],
            [*self._config.options.decoder, FROM, self._input(part, system), TO, TEXT],
        )
        if system.definite:
            side = SOURCE if system.definite_on(SOURCE) else TARGET
            step.run("mv", TEXT, "marked")
            step.run(*PHRASEFEAT, "definite", "unmark", "marked", "-o", TEXT, "--side", side)
        return step / TEXT

    def _median(self, system: System) -> Step:
        inis = [self._tuned(system, run) for run in self._runs]
        return self._plan.step("median", system.name).call(keep_median, inis=inis, output=INI)

    def _tuned(self, system: System, run: int) -> Product:
        tune = self._config.tune
        step = self._plan.step("tune", system.name, run, threaded=True)
        for number, reference in enumerate(self._texts.references("tune", system)):
            step.run("ln", "-s", reference, f"reference{number}")
        flags = (" ".join(["-v", "0", *self._config.options.decoder, "-threads "]), THREADS)
        step.run(
            [self._plan.script("training/mert-moses.pl"), self._input("tune", system), step / "reference"],
            [self._plan.binary("moses"), self._filtered("tune", system), "--no-filter-phrase-table"],
            ["--working-dir", step / "mert", "--mertdir", str(self._config.moses / "bin")],
            ["--maximum-iterations", tune.max_iterations, "--return-best-dev", "--threads", THREADS],
            # --predictable-seeds would give every run the same seeds.
            ["--mertargs", f"-r {tune.seed + run - 1}", "--decoder-flags", flags],
        )
        step.run("rm", "-f", Shell("mert/run*.best*.out* mert/run*.dat"))
        return step.needs(*map(self._plan.binary, _TUNING_PROGRAMS)) / f"mert/{INI}"

    def _filtered(self, part: str, system: System) -> Product:
        step = self._plan.step("filter", part, system.name)
        script = self._plan.script("training/filter-model-given-input.pl")
        step.run(script, step / "model", self._models.ready(system), self._input(part, system))
        return step / f"model/{INI}"

    def _input(self, part: str, system: System) -> Product:
        return self._texts.decoder_input(part, system, self._models.ready(system))
