"""Samples and schemas whose headers are compiled, and seeded documents of any shape."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

AWKWARD_TEXTS = [
    *("class", "errno", "linux", "unix", "NULL", "EOF", "st_mtime", "si_pid", "emit", "std"),
    *("", " ", "_", "__x", "-", "1", "+1", "-1", "a b", "a_b", "aB", "a-b", "A_B", "a_b_2"),
    *("größe", "名前", "値", "😀", "\u202e", "\0", "a\0b", "\x01" + "7", "\n", "\r", "\\", '"'),
    *("??/", "*/", '");}//', "jsonplug_rules", "Root", "field", "begin", "end", "size"),
    "value",
]
AWKWARD_COMMENT = "ends in \\\n#error out\r#error out\n??/\n#error \u202e */ \0 \\ "


@dataclass
class SchemaCase:
    schema: Any
    valid: list[Any]
    invalid: list[Any] = field(default_factory=list)
    # Valid documents, each with the other spelling that it is written back in.
    respelt: list[tuple[Any, Any]] = field(default_factory=list)


def nested(depth: int, wrap: Callable[[Any, int], Any]) -> Any:
    value: Any = 1
    for level in range(depth):
        value = wrap(value, level)
    return value


# A string is JSON text.
SAMPLES: list[list[Any]] = [
    [{text: 1 for text in AWKWARD_TEXTS}, {"class": 2}],
    [{"field_rule": {"a": 1}, "e_o_f": {"b": 1}, "": {"c": 1}, "9": {"d": 1}, "value": {"e": 1}}],
    [{"type": tag, key: 1} for tag, key in zip(["*/", "名", "a\0", "1", "root"], "abcde")],
    [{"op": 1, "x": 1}, {"op": -2, "y": "a"}, None, "text"],
    [{"n": 2**53 + 1, "m": [-1, 2**63], "k": 10**30}, {"n": 0.5, "m": [], "k": -(2**63)}],
    ['{"a": 1, "a": 1, "price": [1234567890123456.78, 2], "o": [1e-400, "7"]}'],
    [{"kind": "not", "of": {"kind": "or", "all": [{"kind": "not", "of": {"kind": "yes"}}]}}],
    [{"a": 1, "b": None, "c": None}, {"a": None, "b": 2}, {"a": 3}],
    [{"n": 1, "next": {"n": 2, "next": {"n": 3, "next": None}}}],
    [nested(60, lambda inner, _: [inner])],
    [nested(4, lambda inner, _: {"1": inner, "2": {}})],
    [{f"m{chr(97 + i % 26)}{chr(97 + i // 26)}": i for i in range(120)}],
]


def reference(name: str) -> Any:
    return {"$ref": f"#/$defs/{name}"}


def record(required: dict[str, Any], **optional: Any) -> Any:
    return {"type": "object", "properties": required | optional, "required": list(required)}


NUMBER, TEXT = {"type": "number"}, {"type": "string"}
TIME = TEXT | {"format": "date-time"}

SCHEMAS = [
    SchemaCase(
        record(
            {"name": {"enum": AWKWARD_TEXTS, "description": AWKWARD_COMMENT}},
            text=TEXT | {"default": AWKWARD_COMMENT},
            level={"enum": [-1, 2, None]},
        ),
        [{"name": text, "level": -1} for text in AWKWARD_TEXTS],
        [{"name": "other"}, {"name": "", "level": 1}],
    ),
    SchemaCase(
        {
            "$ref": "#/$defs/Term",
            "$defs": {
                "Term": {"oneOf": [reference("Sum"), reference("Constant")]},
                "Sum": record(
                    {"op": {"const": "+"}, "left": reference("Term")}, right={"$ref": "#"}
                ),
                "Constant": record({"op": {"const": "1"}}, names=reference("Scope")),
                "Scope": {"type": "object", "additionalProperties": reference("Term")},
                "Json": {"anyOf": [TEXT, {"type": "array", "items": reference("Json")}]},
            },
        },
        [{"op": "+", "left": {"op": "1", "names": {"x": {"op": "1"}}}, "right": {"op": "1"}}],
        [{"op": "-"}, {"op": "+", "left": 5}],
    ),
    SchemaCase(
        {
            "allOf": [reference("Entity")],
            "oneOf": [
                record({"radius": NUMBER}),
                record({"width": NUMBER}, next=reference("Disc")),
            ],
            "$defs": {
                "Entity": record({"id": {"type": ["integer", "string", "null"]}}),
                "Disc": record({"kind": {"const": "disc"}, "ok": {"const": True}}),
            },
        },
        [{"id": 1, "radius": 0.5}, {"id": None, "width": 2, "next": {"kind": "disc", "ok": True}}],
        [{"id": 1}, {"id": 1, "width": 2, "next": {"kind": "disc", "ok": False}}],
    ),
    SchemaCase(
        record(
            {"count": {"type": "integer", "minimum": 1, "exclusiveMaximum": 10}},
            share={"type": "number", "exclusiveMinimum": 0, "maximum": 1},
            code=TEXT | {"minLength": 2, "maxLength": 3},
            pair={"type": "array", "prefixItems": [TEXT, NUMBER], "items": False},
            tags={"type": "array", "items": TEXT, "maxItems": 1},
        )
        | {"additionalProperties": {"type": "boolean"}},
        [{"count": 9, "share": 1, "code": "äöü", "pair": ["a", 1], "tags": ["a"], "more": True}],
        [{"count": 0}, {"count": 10}]
        + [
            {"count": 1} | wrong
            for wrong in ({"share": 0}, {"code": "a"}, {"pair": [1]}, {"tags": ["", ""]}, {"x": 1})
        ],
    ),
    SchemaCase(
        record(
            {},
            port={"type": "integer", "default": 80},
            mode={"enum": ["a", "b"], "default": "b"},
            hosts={"type": "array", "items": TEXT, "default": ["x", "y"]},
            limit={"type": ["number", "null"], "default": 1},
            wrong={"type": "integer", "maximum": 3, "default": 4},
        )
        | {"additionalProperties": False},
        [{"port": 1, "mode": "a", "hosts": [], "limit": 2.5}, {}, {"port": 80, "limit": None}],
        [{"prot": 1}],
    ),
    SchemaCase(
        {
            "$ref": "#/$defs/Echo",
            "$defs": {
                "Ping": record({"op": {"const": "ping"}}),
                "Echo": record({"op": {"const": "echo"}}, extra={}, nothing={"type": "null"}),
                "Message": {"oneOf": [reference("Ping"), reference("Echo")]},
            },
        },
        [{"op": "echo"}, {"op": "echo", "extra": None, "nothing": None, "Extra": [1]}],
        [{"op": "ping"}, {}],
    ),
    SchemaCase(
        {"anyOf": [record({"mail": TEXT}, id=TEXT), record({"phone": TEXT}, id={"type": "null"})]},
        [{"mail": "a", "phone": "5"}, {"mail": "a", "phone": "5", "id": None}],
        [{}],
    ),
    SchemaCase(
        {
            "oneOf": [reference("Deposit"), reference("Refund")],
            "discriminator": {"propertyName": "kind", "mapping": {"in": "Deposit", "+": "Deposit"}},
            "$defs": {
                "Deposit": record({"kind": TEXT}, cents=NUMBER),
                "Refund": record({"kind": TEXT}, cents=TEXT),
            },
        },
        [{"kind": "in", "cents": 5}, {"kind": "+"}, {"kind": "Refund", "cents": "5"}],
        [{"kind": "Refund", "cents": 5}, {"kind": "other"}],
    ),
    SchemaCase(
        record(
            {"mode": {"anyOf": [{"const": 4, "description": "TRIANGLES"}, {"type": "integer"}]}},
            at=TIME | {"nullable": True},
            seen={"type": "array", "items": TIME, "minItems": 1},
            day=TEXT | {"format": "date"},
            id=TEXT | {"format": "uuid"},
            size={"allOf": [{"type": "integer", "minimum": 1}], "nullable": True},
        ),
        [
            {"mode": 4, "at": "0001-01-01T00:00:00Z", "day": "2024-02-29", "size": None},
            {"mode": 2**40, "at": None, "id": "123e4567-e89b-12d3-a456-426614174000"},
        ],
        [{"mode": 4} | wrong for wrong in ({"day": "today"}, {"size": 0}, {"seen": []})],
        [
            (
                {"mode": 4, "seen": ["2024-02-29T15:05:00.123456789+02:00"]},
                {"mode": 4, "seen": ["2024-02-29T13:05:00.123456Z"]},
            )
        ],
    ),
]

Source = Callable[[], Any]
KEYS = ["id", "name", "type", "items", "userId", "data", "x", "y", "class", "名前", "7", "8"]
SCALARS = [[True, False], [0, -7, 2**40], [1, 0.5, -1e-9], ["a", "b", ""], [2**62, 2**63, 0.25]]


def random_source(dice: random.Random, depth: int, known: list[Source]) -> Source:
    """Makes values of one random shape, which may use the shapes in `known` again."""

    def inner() -> Source:
        return random_source(dice, depth - 1, known)

    form = dice.choice("s" if depth <= 0 else "ssoooolmutk")
    if form == "s":
        values = dice.choice(SCALARS) + [None] * dice.randrange(2)
        return lambda: dice.choice(values)
    if form == "k" and known:
        return dice.choice(known)
    if form in "lm":
        item = inner()
        if form == "l":
            return lambda: [item() for _ in range(dice.randrange(3))]
        return lambda: {str(dice.randrange(99)): item() for _ in range(dice.randrange(3))}
    if form == "u":
        either = [inner(), inner()]
        return lambda: dice.choice(either)()
    if form == "t":
        tagged = [(tag, dice.choice(KEYS), inner()) for tag in dice.choice([["a", "b"], [1, 2]])]
        return lambda: [{key: item(), "kind": tag} for tag, key, item in [dice.choice(tagged)]][0]
    members = [(key, inner(), dice.choice([1, 1, 0.5])) for key in dice.sample(KEYS, 3)]

    def make(levels: int = dice.choice([0, 0, 3])) -> Any:
        made = {key: item() for key, item, share in members if dice.random() < share}
        return made | ({"child": make(levels - 1)} if levels and dice.random() < 0.7 else {})

    known.append(make)
    return make


def random_samples(seed: int) -> list[Any]:
    dice = random.Random(seed)
    source = random_source(dice, 3, [])
    return [[source(), source()] for _ in range(dice.randrange(1, 8))]
