"""Collect every message into the gettext template: `make messages`."""

import ast
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

ROOT = Path(__file__).parents[1]
TEMPLATE = ROOT / "game" / "text" / "locale" / "hunch.pot"
KEYWORDS = ("msg", "plural", "N_")


def collect() -> Catalog:
    """It walks the syntax tree, since Babel's own reader misses a message within a message."""
    catalogue = Catalog(project="Hunch")
    for folder in ("game", "chat", "cogs", "cli"):
        for file in sorted((ROOT / folder).rglob("*.py")):
            for node in ast.walk(ast.parse(file.read_text("utf-8"))):
                if isinstance(node, ast.Call) and getattr(node.func, "id", "") in KEYWORDS:
                    first, *more = map(ast.literal_eval, node.args)
                    where = file.relative_to(ROOT).as_posix(), None
                    catalogue.add((first, *more) if more else first, locations=[where])
    return catalogue


if __name__ == "__main__":
    TEMPLATE.parent.mkdir(exist_ok=True)
    with TEMPLATE.open("wb") as template:
        write_po(template, messages := collect(), width=100, omit_header=True)
    print(f"{len(messages)} messages")
