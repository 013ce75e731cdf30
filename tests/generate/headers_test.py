"""What `jsonplug generate` prints, and how the tools fail. round_trips_test.py compiles it."""

import os
import resource
import subprocess
import unittest
from typing import Any

from tool import ToolTest, lines


class Samples(ToolTest):
    def header(self, *samples: Any) -> str:
        return self.generate(self.write("samples.jsonl", lines(*samples)))

    def test_a_header_has_only_the_rules_that_it_needs(self) -> None:
        self.write("a.json", {"orderId": 1, "total": 2, "lineItems": [{"sku": "x"}]})
        self.write("b.json", {"orderId": 2, "total": 2.5, "lineItems": [], "note": "n"})
        self.assertEqual(
            self.generate("a.json", "b.json", "--name", "Order", "--namespace", "shop::v1"),
            """// Written by `jsonplug generate` from a.json and 1 more.
#pragma once

#include <jsonplug/jsonplug.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace shop::v1 {

struct LineItem {
    std::string sku;
};

struct Order {
    std::int64_t order_id = 0;
    double total = 0;
    std::vector<LineItem> line_items;
    std::optional<std::string> note;
};

constexpr auto jsonplug_rules(jsonplug::For<Order>) {
    using namespace jsonplug::rule;
    return rules(camel_case);
}

} // namespace shop::v1
""",
        )

    def test_an_integer_widens_only_if_it_stays_exact(self) -> None:
        header = self.header({"a": 2**53 + 1, "b": 2**63, "c": 2**64}, {"a": 0.5, "b": 1, "c": 1})
        self.assertIn("std::variant<std::int64_t, double> a;", header)
        self.assertIn("std::uint64_t b = 0;", header)
        self.assertIn("jsonplug::Value c;", header)

    def test_objects_keyed_by_ids_are_maps(self) -> None:
        for keys in (["17", "204"], ["2024-01-31"], ["a@b.org"], ["u1", "u2", "u7"]):
            header = self.header({"users": {key: {"name": "x"} for key in keys}})
            self.assertIn("std::map<std::string, User> users;", header)

    def test_keys_that_come_and_go_are_a_map(self) -> None:
        header = self.header(*({"needs": {name: "1.0"}} for name in "abcdefghij"))
        self.assertIn("std::map<std::string, std::string> needs;", header)

    def test_a_key_that_explains_the_others_is_a_tag(self) -> None:
        for key in ("type", "figure"):
            header = self.header(*[{key: "disc", "r": 1}, {"w": 1, key: "box", "h": 2}] * 2)
            self.assertIn("using Root = std::variant<Disc, Box>;", header)
            self.assertIn(f'tag("{key}"), alternative<Disc>("disc")', header)

    def test_a_key_that_explains_nothing_is_no_tag(self) -> None:
        header = self.header(
            {"type": "a", "n": 1}, {"type": "b", "n": 2, "x": 0}, {"type": "b", "n": 3}
        )
        self.assertNotIn("variant", header)
        self.assertNotIn("variant", self.header({"name": "Ann", "age": 3}, {"name": "Bo"}))

    def test_objects_with_other_keys_are_a_union_by_shape(self) -> None:
        header = self.header({"x": 1, "y": 2}, {"text": "a"})
        self.assertIn("using Root = std::variant<RootWithX, RootWithText>;", header)
        self.assertNotIn("jsonplug_rules", header)

    def test_a_shape_that_repeats_is_one_struct(self) -> None:
        address = {"city": "x", "zip": 1}
        header = self.header({"home_address": address, "work_address": address | {"zip": None}})
        self.assertEqual(header.count("struct "), 2)
        self.assertIn("Address home_address;\n    Address work_address;", header)

    def test_like_keys_around_other_content_are_two_structs(self) -> None:
        self.assertNotIn("variant", self.header({"a": {"data": {"x": 1}}, "b": {"data": [1]}}))

    def test_a_tree_is_one_struct(self) -> None:
        tree: Any = {"name": "leaf"}
        for _ in range(100):
            tree = {"name": "branch", "children": [tree]}
        header = self.header(tree)
        self.assertEqual(header.count("struct "), 1)
        self.assertIn("std::optional<std::vector<Root>> children;", header)

    def test_deep_containers_end_in_a_value(self) -> None:
        lists = self.generate(self.write("lists.json", "[" * 60 + "]" * 60))
        self.assertIn("= " + "std::vector<" * 8 + "jsonplug::Array>", lists)
        maps = self.generate(self.write("maps.json", '{"17":' * 60 + "true" + "}" * 60))
        self.assertIn("= " + "std::map<std::string, " * 32 + "jsonplug::Object>", maps)

    def test_memory_does_not_grow_with_the_samples(self) -> None:
        record = '{"by":{"k%d":1},"text":"' + "x" * 4000 + '"}'
        for start, gap, end in (("", "\n", ""), ("[", ",", "]")):
            with subprocess.Popen(
                [os.environ["TOOL"], "generate", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
            ) as tool:
                assert tool.stdin and tool.stdout
                for i in range(20_000):
                    tool.stdin.write(((gap if i else start) + record % i).encode())
                tool.stdin.write(end.encode())
                tool.stdin.close()
                self.assertIn(b"std::map<std::string, std::int64_t> by;", tool.stdout.read())
        if "-fsanitize" not in os.environ["FLAGS"]:
            self.assertLess(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, 50_000)

    def test_a_bad_sample_gives_its_place_and_no_header(self) -> None:
        for name, content, start in (
            ("cut.jsonl", "[1]\n[x]\n", "cut.jsonl:2:2: "),
            ("huge.json", "[1e999]", "huge.json:1:2: "),
            ("empty.jsonl", "\n", "empty.jsonl: "),
        ):
            result = self.tool("generate", self.write("good.json", [1]), self.write(name, content))
            self.assertEqual((result.returncode, result.stdout), (1, ""))
            self.assertTrue(result.stderr.startswith(start), result.stderr)

    def test_a_name_that_would_not_compile_is_refused(self) -> None:
        self.write("a.json", {})
        for option in ("--name=a b", "--name=class", "--namespace=a::", "--namespace=std"):
            result = self.tool("generate", "a.json", option)
            self.assertEqual((result.returncode, result.stdout), (2, ""))


class Schemas(ToolTest):
    def test_rules_and_comments_follow_the_schema(self) -> None:
        schema = {
            "description": "A server.",
            "required": ["host", "version"],
            "additionalProperties": False,
            "properties": {
                "version": {"const": 2},
                "host": {"type": "string", "minLength": 1, "description": "Its name."},
                "port": {"type": "integer", "exclusiveMinimum": 0, "default": 80},
                "mode": {"enum": ["read-only", "read-write"]},
            },
        }
        header = self.generate("--schema", self.write("s.json", schema), "--name", "Server")
        for part in (
            "enum class Mode { read_only, read_write };",
            "return rules(kebab_case);",
            "/// A server.\nstruct Server {\n    /// Its name.\n    std::string host;",
            "std::int64_t port = 80;",
            "refuse_unknown_keys,",
            'constant_key("version", 2),',
            "field<&Server::host>.min_size(1),",
            "field<&Server::port>.defaulted().min(1));",
        ):
            self.assertIn(part, header)

    def test_references_lead_to_files_beside_it(self) -> None:
        self.write("set/parts/money.json", {"$defs": {"a/b c": {"properties": {"cents": {}}}}})
        self.write("set/order.json", {"items": {"$ref": "parts/money.json#/$defs/a~1b%20c"}})
        header = self.generate("--schema", "set/order.json")
        self.assertIn("using Root = std::vector<ABCType>;", header)

    def test_what_cannot_be_expressed_is_a_value_with_a_note(self) -> None:
        for schema, cause in (
            ({"$ref": "urn:example:elsewhere"}, "nothing is downloaded"),
            ({"$ref": "missing.json"}, "missing.json"),
            ({"not": {"type": "string"}}, '"not"'),
            ({"enum": [[1], {"a": 2}]}, "enum"),
        ):
            self.write("s.json", {"properties": {"a": schema}, "required": ["a"]})
            result = self.tool("generate", "--schema", "s.json")
            self.assertEqual(result.returncode, 0)
            self.assertIn("jsonplug::Value a;", result.stdout)
            self.assertRegex(result.stderr, f"^note: s.json#/properties/a: .*{cause}")

    def test_containers_may_nest_deeply(self) -> None:
        for start, end, container in (
            ('{"type":["array","null"],"items":', "}", "std::optional<"),
            ('{"type":["array","string"],"items":', "}", "std::variant<"),
            ('{"type":"object","additionalProperties":', "}", "std::map<"),
            ('{"type":"array","minItems":2,"maxItems":2,"prefixItems":[{},', "]}", "std::tuple<"),
        ):
            text = start * 60 + '{"type":"boolean"}' + end * 60
            header = self.generate("--schema", self.write("deep.json", text))
            self.assertEqual(header.count(container), 60, start)

    def test_a_schema_may_end_at_any_level_around_the_deepest(self) -> None:
        for levels in range(398, 402):
            text = '{"type":"array","items":' * levels + '{"type":"array"}' + "}" * levels
            result = self.tool("generate", "--schema", self.write("s.json", text))
            self.assertEqual(result.returncode, 0, result.stderr)
            self.assertIn("<jsonplug::Array>", result.stdout)

    def test_a_faulty_schema_gives_its_place(self) -> None:
        for schema, place in (
            ({"items": {"$ref": "#/$defs/gone"}}, "/items/$ref"),
            ({"properties": {"a": {"type": "text"}}}, "/properties/a/type"),
            ({"properties": {"a": 5}}, "/properties/a"),
            ({"type": "integer", "minimum": "1"}, "/minimum"),
        ):
            result = self.tool("generate", "--schema", self.write("s.json", schema))
            self.assertEqual((result.returncode, result.stdout), (1, ""))
            self.assertIn(f"(at {place})", result.stderr)


class Verify(ToolTest):
    def test_it_says_what_the_files_were_read_as(self) -> None:
        self.write("a b.jsonl", lines({"id": 1}, {"id": 2, "tags": ["x"]}))
        ways = {"value": "Value", "document": "Document", "typed": "typed structs"}
        for way, words in ways.items():
            result = self.tool("verify", "a b.jsonl", "--as", way)
            self.assertEqual(result.returncode, 0, result.stderr)
            self.assertRegex(result.stdout, rf"backends agree on 2 lines \(read as {words}\)")

    def test_a_missing_compiler_is_named_and_no_shell_runs(self) -> None:
        for compiler in ("no-such-compiler", "false", "true ; touch ran", "$(touch ran)"):
            result = self.tool("verify", self.write("a.json", [1]), "--as", "typed", CXX=compiler)
            self.assertEqual(result.returncode, 2)
            self.assertRegex(result.stderr, r"C\+\+20 compiler.*CXX")
            self.assertFalse((self.folder / "ran").exists())


if __name__ == "__main__":
    unittest.main()
