"""The cookbook's queries, with their example parameters."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

import cypher


class Recipe(NamedTuple):
    name: str
    description: str
    cypher: str
    parameters: dict[str, Any]


def reading_recipes() -> list[Recipe]:
    recipes = []
    for path in sorted(Path(cypher.__file__).with_name("cookbook").glob("*.cypher")):
        lines = cypher.load(f"cookbook/{path.stem}").splitlines()
        comments = [line.removeprefix("// ") for line in lines if line.startswith("//")]
        description = " ".join(line for line in comments if not line.startswith(":param"))
        written = next((line.removeprefix(":param") for line in comments if line.startswith(":param")), "{}")
        parameters = json.loads(re.sub(r"([{,] ?)(\w+):", r'\1"\2":', written))
        if "--write" not in description:
            body = "\n".join(line for line in lines if not line.startswith("//"))
            recipes.append(Recipe(path.stem, description, body, parameters))
    return recipes
