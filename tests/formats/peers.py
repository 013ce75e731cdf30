"""Holds jsonplug's formats against cbor2, msgpack and bson, and against the public test vectors.

Usage: peers.py documents TOOL | cbor_vectors TOOL | msgpack_vectors TOOL | terminal TOOL
       peers.py visit FORMAT

TOOL is the program `jsonplug`. `visit` checks one document on standard input, and encodes it again.
"""

import base64
import json
import math
import os
import pty
import random
import struct
import shlex
import subprocess
import sys
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import Any, Callable, Iterator, Optional
from uuid import UUID

import bson
import cbor2
import msgpack

EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
BSON_OPTIONS = bson.CodecOptions(tz_aware=True, uuid_representation=bson.binary.STANDARD)
ENCODE: dict[str, Callable[[Any], bytes]] = {
    "bson": lambda value: bson.encode(value, codec_options=BSON_OPTIONS),
    "cbor": cbor2.dumps,
    "msgpack": lambda value: msgpack.packb(value, datetime=True),
}
DECODE: dict[str, Callable[[bytes], Any]] = {
    "bson": lambda data: bson.decode(data, BSON_OPTIONS),
    "cbor": cbor2.loads,
    "msgpack": lambda data: msgpack.unpackb(data, timestamp=3, strict_map_key=False),
}


class NotLikeJson(Exception):
    pass


def convert(tool: str, data: bytes, source: str, target: str) -> Optional[bytes]:
    """None if the tool refuses the data, which it must do with a message."""
    command = [*shlex.split(tool), "convert", "--from", source, "--to", target]
    result = subprocess.run(command, input=data, capture_output=True, check=False)
    assert result.returncode == 0 or (result.returncode == 1 and result.stderr), result
    return result.stdout if result.returncode == 0 else None


def as_json(tool: str, data: bytes, source: str) -> Optional[str]:
    text = convert(tool, data, source, "json")
    return None if text is None else repr(json.loads(text))


def time_text(seconds: int, nanoseconds: int) -> str:
    # The calendar repeats after 400 years, and Python has no year 0.
    shift = 400 if seconds < 0 else 0
    moment = EPOCH + timedelta(seconds=seconds + shift // 400 * 146_097 * 86_400)
    fraction = f".{nanoseconds:09}"
    while fraction.endswith("000"):
        fraction = fraction[:-3]
    return f"{moment.year - shift:04}-{moment:%m-%dT%H:%M:%S}{fraction.rstrip('.')}Z"


def seen_as(target: str, value: Any) -> Any:
    """What a value becomes in a format. Its repr shows every type and bit."""
    if isinstance(value, dict):
        if any(type(key) not in (str, int) for key in value):
            raise NotLikeJson
        spell = str if target in ("json", "bson") else lambda key: key
        return {spell(key): seen_as(target, each) for key, each in value.items()}
    if isinstance(value, list):
        return [seen_as(target, each) for each in value]
    if isinstance(value, cbor2.CBORTag) and value.tag in (23, 24, 32):
        return seen_as(target, value.value)
    if value is cbor2.undefined:
        return value if target == "cbor" else None
    if isinstance(value, bytes):
        return base64.b64encode(value).decode() if target == "json" else value
    if isinstance(value, datetime):
        since = value - EPOCH
        text = time_text(since.days * 86_400 + since.seconds, since.microseconds * 1000)
        return text if target == "json" else EPOCH + since
    if isinstance(value, (UUID, bson.ObjectId)):
        has_form = target == "bson" or (target == "cbor" and isinstance(value, UUID))
        return value if has_form else str(value)
    if isinstance(value, bson.Int64):
        return int(value)
    if isinstance(value, (bool, int, str, type(None))) or (
        isinstance(value, float) and math.isfinite(value)
    ):
        return value
    raise NotLikeJson


def generated(rng: random.Random, depth: int) -> Any:
    """A value that all three formats can hold."""

    def real() -> float:
        code = rng.choice("efd")
        number: float = struct.unpack(code, rng.randbytes(struct.calcsize(code)))[0]
        return number if math.isfinite(number) else -0.0

    def text() -> str:
        return "".join(rng.choices('az"\n\x7fé€\U0001f600', k=rng.choice([0, 3, 30, 300])))

    def size() -> range:
        return range(rng.choice([0, 2, 3, 30 if depth == 1 else 4]))

    makers: list[Callable[[], Any]] = [
        lambda: rng.choice([None, True, False]),
        lambda: rng.getrandbits(rng.randint(1, 63)) * rng.choice([1, -1]),
        real,
        text,
        lambda: rng.randbytes(rng.choice([0, 5, 300])),
        lambda: EPOCH + timedelta(seconds=rng.randint(-(10**10), 10**11)),
        lambda: EPOCH + timedelta(milliseconds=rng.randint(0, 2**42)),
        lambda: UUID(bytes=rng.randbytes(16)),
        lambda: bson.ObjectId(rng.randbytes(12)),
    ]
    if depth > 0:
        makers += 2 * [
            lambda: [generated(rng, depth - 1) for _ in size()],
            lambda: {text(): generated(rng, depth - 1) for _ in size()},
            lambda: {rng.randint(-999, 999): generated(rng, depth - 1) for _ in size()},
        ]
    return rng.choice(makers)()


def documents(tool: str) -> None:
    rng = random.Random(16)
    document = {"values": [generated(rng, 3) for _ in range(400)]}
    for source, encode in ENCODE.items():
        original = seen_as(source, document)
        data = encode(original)
        assert as_json(tool, data, source) == repr(seen_as("json", original)), source
        for target, decode in DECODE.items():
            converted = convert(tool, data, source, target)
            assert converted is not None
            found = seen_as(target, decode(converted))
            assert repr(found) == repr(seen_as(target, original)), (source, target)
        assert source == "cbor" or convert(tool, data, source, source) == data, source


def test_data(name: str) -> Path:
    if not os.environ.get("JSONPLUG_TEST_DATA"):
        print("SKIPPED: JSONPLUG_TEST_DATA is not set")
        sys.exit(0)
    return Path(os.environ["JSONPLUG_TEST_DATA"]) / name


def cbor_tests() -> Iterator[dict[str, Any]]:
    for file in sorted(test_data("cbor").glob("*.cbor")):
        content = cbor2.loads(file.read_bytes())
        for test in content["tests"]:
            yield {"fail": content.get("fail", False), **test}


def cbor_vectors(tool: str) -> None:
    sys.setrecursionlimit(20_000)
    read = refused = 0
    for test in cbor_tests():
        try:
            expected = None if test["fail"] else repr(seen_as("json", test["decoded"]))
        except NotLikeJson:
            expected = None
        data = test["encoded"]
        assert as_json(tool, data, "cbor") == expected, test["description"]
        # A tag may be dropped, or a time take the other of its two tags.
        if expected is not None and test.get("roundtrip", True) and data[0] not in (0xC0, 0xC1, 0xD7, 0xD8):
            assert convert(tool, data, "cbor", "cbor") == data, test["description"]
        read += expected is not None
        refused += expected is None
    print(f"{read} read, {refused} refused")
    assert read > 100 and refused > 50


def msgpack_vectors(tool: str) -> None:
    suite = json.loads(test_data("msgpack/msgpack-test-suite.json").read_text(encoding="utf-8"))
    count = 0
    for test in (test for group in suite.values() for test in group):
        encodings = [bytes.fromhex(each.replace("-", "")) for each in test.pop("msgpack")]
        kind, value = sorted(test.items())[0]
        if kind == "bignum":
            value = int(value)
        elif kind == "binary":
            value = seen_as("json", bytes.fromhex(value.replace("-", "")))
        elif kind == "timestamp":
            value = time_text(*value)
        for data in encodings:
            text = convert(tool, data, "msgpack", "json")
            assert text is None if kind == "ext" else text and json.loads(text) == value, data.hex()
            assert kind == "ext" or convert(tool, data, "msgpack", "msgpack") in encodings
            count += 1
    print(f"{count} encodings")
    assert count > 200


def terminal(tool: str) -> None:
    _, screen = pty.openpty()
    for target, status in (("cbor", 2), ("json", 0)):
        command = [*shlex.split(tool), "convert", "--from", "json", "--to", target]
        result = subprocess.run(command, input=b"1", stdout=screen, stderr=subprocess.PIPE, check=False)
        assert result.returncode == status and (b"terminal" in result.stderr) == (status == 2)


def visit(name: str) -> None:
    expected = seen_as(name, {
        "_id": bson.ObjectId("507f1f77bcf86cd799439011"),
        "page": "/é",
        "at": datetime(2024, 2, 29, 13, 5, 0, 123_000, timezone.utc),
        "status": 200,
        "size": 5,
        "session": UUID("123e4567-e89b-12d3-a456-426614174000"),
        "token": b"\x00\n\xff",
        "scores": {-7: 0.5},
    })
    found = seen_as(name, DECODE[name](sys.stdin.buffer.read()))
    assert repr(found) == repr(expected), found
    sys.stdout.buffer.write(ENCODE[name](expected))


if __name__ == "__main__":
    jobs = (documents, cbor_vectors, msgpack_vectors, terminal, visit)
    {job.__name__: job for job in jobs}[sys.argv[1]](sys.argv[2])
