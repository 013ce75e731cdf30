"""Samples and schemas lead to types that read their documents and write them back.

SEEDS=FIRST:END tries other generated samples.
"""

import json
import os
import unittest

import cases
from trips import Trip, TripTest


class RoundTrips(TripTest):
    def test_every_backend_reads_each_document_and_writes_it_back(self) -> None:
        first, end = map(int, os.environ.get("SEEDS", "0:16").split(":"))
        fixed = "SEEDS" not in os.environ
        for samples in cases.SAMPLES * fixed + [cases.random_samples(i) for i in range(first, end)]:
            texts = [
                each if isinstance(each, str) and "{" in each else json.dumps(each)
                for each in samples
            ]
            self.add([self.write("samples.jsonl", "\n".join(texts))], texts, [])
        for case in cases.SCHEMAS * fixed:
            self.add(
                ["--schema", self.write("schema.json", case.schema)],
                [json.dumps(each) for each in case.valid],
                [json.dumps(each) for each in case.invalid],
            )
            for given, written in case.respelt:
                self.trips.append(Trip(len(self.headers) - 1, *map(json.dumps, (given, written))))
        for trip, written in self.answers():
            with self.subTest(case=trip.case):
                self.check(trip, written, "by a pointer" not in self.notes[trip.case])


if __name__ == "__main__":
    unittest.main()
