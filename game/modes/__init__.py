"""What is guessed. Each module here that has a `MODE` is a mode; no mode knows any format."""

from importlib import import_module
from pkgutil import iter_modules

from game.model.spaces import Space
from game.model.values import Rules
from game.modes.base import Mode


def _find_modes() -> dict[str, Mode]:
    modules = (import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__))
    modes = (module.MODE for module in modules if hasattr(module, "MODE"))
    return {mode.name: mode for mode in sorted(modes, key=lambda mode: mode.position)}


MODES = _find_modes()


def mode_of(rules: Rules) -> Mode:
    return MODES[rules.mode]


def space_of(rules: Rules) -> Space:
    return MODES[rules.mode].space(rules)
