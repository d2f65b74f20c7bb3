"""The Typer application, and option groups that commands share."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import typer


def new_app(description: str) -> typer.Typer:
    """A group of commands. Plain help starts twice as fast as rich help."""
    return typer.Typer(
        help=description,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )


app = new_app("Multiword expressions and definite noun phrases for Moses translation systems.")


@dataclass(frozen=True)
class Group:
    """In ``Annotated[T, Group(build)]``: stands for the options that ``build`` takes to make a ``T``."""

    build: Callable[..., Any]


def command(name: str, parent: typer.Typer = app) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Register a command whose parameters may be option groups."""

    def register(function: Callable[..., None]) -> Callable[..., None]:
        parent.command(name)(_flattened(function))
        return function

    return register


def _flattened(function: Callable[..., Any]) -> Callable[..., Any]:
    """``function`` with each group's options in place of the group."""
    own = inspect.signature(function).parameters
    groups = {
        name: _flattened(mark.build)
        for name, parameter in own.items()
        for mark in getattr(parameter.annotation, "__metadata__", ())
        if isinstance(mark, Group)
    }
    members = {name: inspect.signature(build).parameters for name, build in groups.items()}
    flat = {
        parameter.name: parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for name in own
        for parameter in members.get(name, {name: own[name]}).values()
    }

    @functools.wraps(function)
    def call(**values: Any) -> Any:
        built = {name: build(**{key: values[key] for key in members[name]}) for name, build in groups.items()}
        return function(**{name: values[name] for name in own if name not in groups}, **built)

    call.__signature__ = inspect.Signature(list(flat.values()))  # type: ignore[attr-defined]
    call.__annotations__ = {name: parameter.annotation for name, parameter in flat.items()}
    return call
