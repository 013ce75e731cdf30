"""What `jsonplug generate --schema` prints, and how it fails."""

import unittest
from typing import Any

from cases import NUMBER, TEXT, TIME, record, reference
from tool import ToolTest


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
            "/// Default: 80\n    std::optional<std::int64_t> port;",
            "refuse_unknown_keys,",
            'constant_key("version", 2),',
            "field<&Server::host>.min_size(1),",
            "field<&Server::port>.min(1));",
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

    def test_the_header_notes_the_limits_of_its_numbers(self) -> None:
        for kind, is_noted in (("integer", True), ("number", True), ("string", False)):
            header = self.generate("--schema", self.write("s.json", {"type": kind}))
            self.assertEqual("// Note: an integer past 64 bits" in header, is_noted)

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

    def test_a_chain_of_definitions_has_a_limit(self) -> None:
        for link, good, bad, cause in (
            ('{"$ref":"%s"}', 90, 30_000, "100 steps"),
            ('{"allOf":[{"$ref":"%s"}]}', 45, 30_000, "100 steps"),
            ('{"type":"array","items":{"$ref":"%s"}}', 300, 6_000, "5000 types"),
            ('{"properties":{"next":{"$ref":"%s"}}}', 300, 6_000, "5000 types"),
        ):
            for length in (good, bad):
                links = "".join(f'"d{i}":{link % f"#/$defs/d{i + 1}"},' for i in range(length))
                text = f'{{"$defs":{{{links}"d{length}":{{"type":"string"}}}}}}'
                result = self.tool("generate", "--schema", self.write("s.json", text))
                self.assertEqual(result.returncode, 0 if length == good else 1, result.stderr)
                self.assertEqual(cause in result.stderr, length == bad)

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

    def header(self, schema: Any, *options: str) -> str:
        return self.generate("--schema", self.write("s.json", schema), *options)

    def test_a_missing_part_leaves_the_others_their_struct(self) -> None:
        header = self.header({"allOf": [{"$ref": "absent.json"}, record({"serial": TEXT})]})
        self.assertIn("std::string serial;", header)

    def test_a_copy_stands_for_an_address_unless_its_id_differs(self) -> None:
        schema = record({"bulb": {"$ref": "https://lamps.invalid/Bulb.json"}})
        self.write("Bulb.json", record({"watts": NUMBER}))
        self.assertIn("double watts", self.header(schema))
        self.write("Bulb.json", record({"watts": NUMBER}) | {"$id": "https://b.invalid/Bulb.json"})
        self.assertIn("another $id", self.tool("generate", "--schema", "s.json").stderr)

    def test_addresses_and_anchors_count_from_the_nearest_id(self) -> None:
        parts = {
            "a": {"$id": "a/", "$defs": {"n": NUMBER | {"$anchor": "key"}}},
            "b": {"$id": "b/", "$defs": {"t": TEXT | {"$anchor": "key"}}},
        }
        inner = {"$id": "c/d", "$ref": "../b/#key"}
        schema = record({"x": inner}) | {"$id": "https://shop.invalid/v1/s", "$defs": parts}
        self.assertIn("using T = std::string;", self.header(schema))

    def test_only_old_drafts_ignore_what_stands_beside_a_reference(self) -> None:
        schema = record({"code": reference("Code") | {"maxLength": 2}}) | {"$defs": {"Code": TEXT}}
        self.assertIn("max_size(2)", self.header(schema))
        old = {"$schema": "http://json-schema.org/draft-07/schema#"}
        self.assertNotIn("max_size", self.header(schema | old))

    def test_further_keys_are_refused_only_where_none_can_be_valid(self) -> None:
        closed = record({"a": TEXT}) | {"unevaluatedProperties": False}
        self.assertIn("refuse_unknown_keys", self.header(closed))
        for more in ({"additionalProperties": TEXT}, {"anyOf": [record({"b": TEXT})] * 2}):
            self.assertNotIn("refuse_unknown_keys", self.header(closed | more))

    def test_formats_give_types_unless_plain_strings_are_asked_for(self) -> None:
        schema = record({"at": TIME, "id": TEXT | {"format": "uuid"}})
        self.assertIn("microseconds> at{};\n    boost::uuids::uuid id{};", self.header(schema))
        self.assertIn("std::string at;", self.header(schema, "--plain-strings"))


class Names(ToolTest):
    def test_files_give_their_whole_names_and_then_their_titles(self) -> None:
        self.write("lamp.bulb.schema.json", record({"a": TEXT}))
        self.write("old/lamp.bulb.json", record({"b": TEXT}) | {"title": "Filament bulb"})
        self.write("shade/schema.json", record({"c": TEXT}))
        files = ["lamp.bulb.schema.json", "old/lamp.bulb.json", "shade/schema.json"]
        header = self.generate("--schema", *files)
        for name in ("LampBulb", "FilamentBulb", "Shade"):
            self.assertIn(f"struct {name} {{", header)

    def test_enumerators_are_named_by_what_describes_them(self) -> None:
        wrap = [{"const": 1, "title": "Clamp"}, {"const": 2, "description": "REPEAT: tiles it."}]
        schema = record(
            {
                "wrapS": {"oneOf": wrap},
                "wrapT": {"oneOf": wrap},
                "level": {"enum": [0, 5], "x-enum-varnames": ["Off", "VeryHigh"]},
                "sign": {"enum": ["<=", "*", ""]},
            }
        )
        header = self.generate("--schema", self.write("s.json", schema))
        self.assertIn("enum class Wrap : std::int64_t { clamp = 1, repeat = 2 };", header)
        self.assertIn("{ off = 0, very_high = 5 };", header)
        self.assertIn("{ less_equal, star, blank };", header)

    def test_objects_that_are_spelt_out_alike_are_one_struct(self) -> None:
        probe = record({"port": NUMBER})
        schema = record({"livenessProbe": probe, "readinessProbe": probe, "server": probe})
        header = self.generate("--schema", self.write("s.json", schema))
        self.assertIn("Probe liveness_probe;\n    Probe readiness_probe;\n    Server server;", header)


def component(name: str) -> Any:
    return {"$ref": f"#/components/schemas/{name}"}


class OpenApi(ToolTest):
    def api(self, **schemas: Any) -> str:
        return self.write("api.json", {"openapi": "3.0.3", "components": {"schemas": schemas}})

    def test_each_component_is_a_type_and_a_pointer_picks_one(self) -> None:
        lamp = record({"bulb": component("Bulb") | {"nullable": True}})
        api = self.api(Lamp=lamp, Bulb=record({"id": TEXT | {"readOnly": True}}), Rug=TEXT)
        self.assertIn("using Rug = std::string;", self.generate("--schema", api))
        header = self.generate("--schema", api + "#/components/schemas/Lamp")
        self.assertIn("struct Lamp {\n    std::optional<Bulb> bulb;", header)
        self.assertIn("std::optional<std::string> id;", header)
        self.assertNotIn("Rug", header)

    def test_a_discriminator_selects_among_listed_or_inheriting_schemas(self) -> None:
        pet = record({"kind": TEXT}) | {"discriminator": {"propertyName": "kind"}}
        cat = {"allOf": [component("Pet"), record({}, lives=NUMBER)]}
        dog = {"allOf": [component("Pet")]}
        listed = {"oneOf": [component("Cat"), component("Dog")]}
        for base, alternatives in ((pet, "Cat, Dog, OtherPet"), (pet | listed, "Cat, Dog")):
            header = self.generate("--schema", self.api(Cat=cat, Dog=dog, Pet=base))
            self.assertIn(f"using Pet = std::variant<{alternatives}>;", header)
            self.assertIn('constant_key("kind", "Cat")', header)
            self.assertIn('constant_key("kind", "Dog")', header)

    def test_what_gives_no_type_is_an_error(self) -> None:
        for argument, cause in ((self.api(), "components/schemas"), ("api.json#/x", "#/x")):
            result = self.tool("generate", "--schema", argument)
            self.assertEqual((result.returncode, result.stdout), (1, ""))
            self.assertIn(cause, result.stderr)


if __name__ == "__main__":
    unittest.main()
