"""What `jsonplug generate` prints for samples, and how it fails."""

import os
import pty
import resource
import select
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

    def test_structs_share_the_rules_that_they_have_in_common(self) -> None:
        header = self.header({"orderId": 1, "buyer": {"firstName": "a"}, "tax": {"in_cents": 1}})
        self.assertIn("struct Root;\ntemplate <jsonplug::AnyOf<Buyer, Root> T>", header)
        self.assertEqual(header.count("camel_case"), 1)
        self.assertNotIn("jsonplug_rules", header)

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

    def test_samples_without_the_tag_are_further_alternatives(self) -> None:
        tagged = [{"kind": "Lamp", "id": 1, "watts": 5}, {"kind": "Desk", "id": 2, "legs": 4}] * 3
        header = self.header(*tagged, {"heartbeat": True})
        self.assertIn("using Root = std::variant<Lamp, Desk, RootWithHeartbeat>;", header)
        header = self.header(*tagged, {"id": 3})
        self.assertIn("using Root = std::variant<Lamp, Desk, ", header)

    def test_null_and_a_missing_key_stay_apart_where_both_occur(self) -> None:
        header = self.header({"a": 1, "b": 1, "c": 1}, {"a": None, "b": None}, {"a": 1})
        self.assertIn("std::optional<std::int64_t> a;", header)
        self.assertIn("field<&Root::a>.write_null()", header)
        self.assertIn("jsonplug::Tristate<std::int64_t> b;", header)
        self.assertIn("std::optional<std::int64_t> c;", header)

    def test_abbreviations_stay_whole(self) -> None:
        header = self.header({"hostIPs": 1, "podIPv6": 1, "tls": [{"a": 1}], "APIs": [{"b": 1}]})
        for part in (" host_ips =", " pod_ipv6 =", "struct TlsItem ", "struct Api "):
            self.assertIn(part, header)

    def test_a_repeated_shape_is_named_by_what_its_uses_share(self) -> None:
        header = self.header({"home_address_1": {"city": "x"}, "address_at_work": {"city": "y"}})
        self.assertIn("struct Address {", header)

    def test_a_file_is_read_by_its_extension(self) -> None:
        (self.folder / "a.cbor").write_bytes(b"\xa2\x61n\x81\x01\x61b\x41\x00")
        header = self.generate("a.cbor")
        self.assertIn("std::vector<std::int64_t> n;\n    std::vector<std::byte> b{};", header)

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


class Steering(ToolTest):
    def setUp(self) -> None:
        super().setUp()
        pod = {"labels": {"app": "a"}, "spec": {"port": 1}}
        self.write("a.json", {"items": [pod, pod | {"labels": {"tier": "b"}}]})

    def test_a_path_becomes_a_map(self) -> None:
        for path in ("labels", "/items/*/labels"):
            header = self.generate("--map", path, "a.json")
            self.assertIn("std::map<std::string, std::string> labels;", header)
        closed = {"properties": {"a": {"type": "string"}}, "additionalProperties": False}
        header = self.generate("--schema", self.write("s.json", closed), "--map", "/")
        self.assertIn("using Root = std::map<std::string, std::string>;", header)

    def test_a_type_is_renamed_by_its_name_or_its_path(self) -> None:
        header = self.generate("--rename", "Spec=PodSpec", "a.json", "--rename", "/items=Pod")
        self.assertIn("PodSpec spec;", header)
        self.assertIn("std::vector<Pod> items;", header)

    def test_unknown_keys_are_kept_or_skipped(self) -> None:
        self.assertNotIn("other_keys", self.generate("a.json"))
        self.assertIn("field<&Spec::other_keys>", self.generate("a.json", "--unknown-keys=keep"))
        self.write("s.json", {"type": "object", "properties": {"a": {}}})
        self.assertIn("other_keys", self.generate("--schema", "s.json"))
        result = self.tool("generate", "--schema", "s.json", "--unknown-keys=skip")
        self.assertNotIn("other_keys", result.stdout)
        self.assertIn("are skipped", result.stderr)

    def test_an_option_that_would_do_nothing_is_refused(self) -> None:
        for option in (
            *("--map=/labels", "--map=port", "--map=", "--plain-strings"),
            *("--rename=Spek=A", "--rename=Spec", "--rename=Spec=Root", "--rename=*=A"),
        ):
            result = self.tool("generate", "a.json", option)
            self.assertEqual((result.returncode, result.stdout), (2, ""), option)
            self.assertIn(option.split("=")[0], result.stderr)


class Progress(unittest.TestCase):
    def test_long_work_shows_on_a_terminal_and_is_wiped_at_the_end(self) -> None:
        screen, terminal = pty.openpty()
        command = [os.environ["TOOL"], "generate", "-"]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=terminal
        ) as tool:
            assert tool.stdin
            tool.stdin.write(lines("x" * 1000).encode() * 3000)
            self.assertTrue(select.select([screen], [], [], 60)[0])
            self.assertRegex(os.read(screen, 1000), rb"^<stdin>: \d MB, \d+ s")
        self.assertTrue(os.read(screen, 10_000).endswith(b" \r"))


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
