"""Reads {"schema": ..., "cases": [[document, is_valid], ...]} and prints where jsonschema differs."""

import json
import sys

from jsonschema import Draft202012Validator


def main() -> None:
    job = json.load(sys.stdin)
    Draft202012Validator.check_schema(job["schema"])
    validator = Draft202012Validator(job["schema"])
    agreeing = 0
    for document, is_valid in job["cases"]:
        if validator.is_valid(document) == is_valid:
            agreeing += 1
        else:
            print(f"should be {'valid' if is_valid else 'invalid'}: {json.dumps(document)}")
    print(f"{agreeing} agree")


if __name__ == "__main__":
    main()
