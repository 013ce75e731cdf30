"""The law of generated types, with the jsonschema package as the judge of what is valid.

SEEDS=FIRST:END tries other generated schemas.
"""

import json
import os
import unittest

from jsonschema import Draft202012Validator

from random_schemas import random_schema
from trips import TripTest


class SchemaLaw(TripTest):
    def test_a_valid_document_is_written_back_equal_and_valid(self) -> None:
        first, end = map(int, os.environ.get("SEEDS", "0:24").split(":"))
        judges = []
        for seed in range(first, end):
            schema, documents = random_schema(seed)
            judges.append(Draft202012Validator(schema))
            texts = {json.dumps(each) for each in documents if judges[-1].is_valid(each)}
            self.add(["--schema", self.write("schema.json", schema)], sorted(texts), [])

        exact_trips = 0
        for trip, written in self.answers():
            with self.subTest(seed=first + trip.case):
                is_exact = "null in it from a missing key" not in self.notes[trip.case]
                self.check(trip, written, is_exact)
                if is_exact:
                    self.assertTrue(judges[trip.case].is_valid(json.loads(written)), written)
                    exact_trips += 1
        self.assertGreater(exact_trips, 10 * len(judges))


if __name__ == "__main__":
    unittest.main()
