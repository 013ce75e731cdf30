"""Seeded schemas, each with documents that may or may not be valid by it."""

import random
from collections.abc import Callable
from typing import Any

Source = Callable[[], Any]
Made = tuple[Any, Source]

KEYS = ["id", "kind", "userId", "user_id", "class", "next"]
ODD_VALUES = [None, None, True, 0, -3, 2.0, 0.5, "", "a", "long text", [], [None], {}, {"id": None}]
SCALARS = [
    {"type": "boolean", "default": True},
    {"type": "integer", "default": 0},
    {"type": "integer", "exclusiveMinimum": -3, "maximum": 2.5},
    {"type": "number", "exclusiveMaximum": 2},
    {"type": "string", "default": "a"},
    {"type": "string", "maxLength": 1},
    {"type": ["string", "null"], "minLength": 2},
    {"type": "null"},
    {"enum": ["a", "", None]},
    {"enum": [0, -3, "a", True]},
    {"const": "a"},
    {"const": 2, "title": "Two"},
    {"not": {"type": "string"}},
    True,
]


class Maker:
    def __init__(self, seed: int) -> None:
        self.dice = random.Random(seed)
        self.definitions: dict[str, Any] = {}
        self.references: list[Made] = []

    def odd(self) -> Any:
        return self.dice.choice(ODD_VALUES)

    def any_schema(self, depth: int) -> Made:
        forms = [self.record] * 3 + [self.combination] * 2 + [self.container, self.reference]
        if depth <= 0 or self.dice.random() < 0.25:
            return self.dice.choice(SCALARS), self.odd
        return self.dice.choice(forms)(depth - 1)

    def record(self, depth: int) -> Made:
        dice = self.dice
        members = {key: self.any_schema(depth) for key in dice.sample(KEYS, dice.randint(1, 3))}
        if dice.random() < 0.4:
            tag = dice.choice("xyz")
            members["kind"] = {"const": tag}, lambda: tag
        required = [key for key in members if dice.random() < 0.4]
        schema = {"type": "object", "required": required}
        schema["properties"] = {key: made[0] for key, made in members.items()}
        if dice.random() < 0.3:
            keyword = dice.choice(["additionalProperties", "unevaluatedProperties"])
            schema[keyword] = dice.choice([False, False, {"type": "integer"}])

        def make() -> Any:
            more = {dice.choice(KEYS): self.odd()} if dice.random() < 0.3 else {}
            wanted = [key for key in members if key in required or dice.random() < 0.5]
            return more | {key: members[key][1]() for key in wanted}

        return schema, make

    def container(self, depth: int) -> Made:
        schema, make = self.any_schema(depth)
        return self.dice.choice([
            ({"type": "array", "items": schema}, lambda: [make()] * self.dice.randrange(3)),
            ({"type": "object", "additionalProperties": schema}, lambda: {"id": make()}),
            ({"type": "array", "prefixItems": [schema], "minItems": 1, "maxItems": 1},
             lambda: [make()]),
        ])

    def combination(self, depth: int) -> Made:
        keyword = self.dice.choice(["allOf", "anyOf", "oneOf"])
        form = self.dice.choice([self.record, self.any_schema])
        parts = [form(depth) for _ in range(self.dice.randint(2, 3))]

        def make() -> Any:
            values = [source() for _, source in self.dice.sample(parts, self.dice.randint(1, 2))]
            are_objects = all(isinstance(value, dict) for value in values)
            return values[0] | values[-1] if are_objects else values[0]

        return {keyword: [schema for schema, _ in parts]}, make

    def reference(self, depth: int) -> Made:
        """To an earlier definition, or to a new one."""
        if not self.references or self.dice.random() < 0.5:
            schema, make = self.record(depth)
            name = f"Part{len(self.definitions)}"
            self.definitions[name] = schema
            self.references.append(({"$ref": f"#/$defs/{name}"}, make))
        return self.dice.choice(self.references)


def random_schema(seed: int) -> tuple[Any, list[Any]]:
    maker = Maker(seed)
    schema, make = (maker.record if seed % 2 else maker.combination)(2)
    return schema | {"$defs": maker.definitions}, [make() for _ in range(300)]
