"""Runs one task for the workflow: ``python -m phrasefeat.experiment.tasks MODULE FUNCTION JSON``."""

import importlib
import json
import sys

from phrasefeat.errors import PhrasefeatError

if __name__ == "__main__":
    module, function, arguments = sys.argv[1:]
    try:
        getattr(importlib.import_module(f"{__package__}.{module}"), function)(**json.loads(arguments))
    except PhrasefeatError as error:
        sys.exit(str(error))
