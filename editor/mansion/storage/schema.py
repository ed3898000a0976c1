"""The JSON Schema of a `.mansion` file.

Publish it with `python -m mansion.storage.schema > docs/mansion.schema.json`.
"""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from mansion.model.limits import MAX_CIVILIANS, MAX_GUARDS, MAX_ITEMS, MAX_ROOMS
from mansion.model.mansion import LISTS
from mansion.model.rules import edition, house_rule_ranges
from mansion.storage.format import FORMAT, adapter
from mansion.storage.migrations import VERSION


class _Generator(GenerateJsonSchema):
    """Pydantic's schema generator, without field titles and with optional levels in waypoints."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def tuple_schema(self, schema: core_schema.TupleSchema) -> JsonSchemaValue:
        """A waypoint's level, which may be null, may also be left out."""
        made = super().tuple_schema(schema)
        if {"type": "null"} in made.get("prefixItems", [{}])[-1].get("anyOf", []):
            made["minItems"] -= 1
        return made


def schema() -> dict[str, Any]:
    """Build the schema from the records, adding those of their validators' rules that a schema can state."""
    made = adapter().json_schema(schema_generator=_Generator)
    records, keys = made["$defs"], made["properties"]
    most = {"rooms": MAX_ROOMS, "civilians": MAX_CIVILIANS, "guards": MAX_GUARDS}
    for name in LISTS:
        keys[name]["maxItems"] = most.get(name, MAX_ITEMS)
    for record in records.values():
        if "id" in record["properties"]:
            record["properties"]["id"]["minLength"] = 1
        if "kind" in record["properties"]:
            record["properties"]["kind"].pop("default", None)
            record["required"] = sorted({"kind", *record["required"]})
    records["Room"]["properties"]["outline"]["minItems"] = 3
    keys["rules_edition"]["const"] = edition()
    keys["house_rules"]["additionalProperties"] = False
    keys["house_rules"]["properties"] = {
        key: {"type": "integer" if allowed.whole else "number", "minimum": allowed.least, "maximum": allowed.most}
        for key, allowed in house_rule_ranges().items()
    }
    return {
        "$schema": _Generator.schema_dialect,
        "title": f"A .mansion file, up to version {VERSION}",
        "description": "Lengths are table inches; x runs east and y south. Angles are degrees clockwise from north.",
        "type": "object",
        "required": ["format", "version"],
        "additionalProperties": False,
        "properties": {"format": {"const": FORMAT}, "version": {"enum": [*range(1, VERSION + 1)]}, **keys},
        "if": {"properties": {"version": {"const": 1}}},
        "then": {
            "properties": {
                "dismissed_advice": False,
                "rooms": {"items": {"properties": {"decoy": False}}},
                "levels": {"items": {"properties": {"tracing": {"properties": {"angle": False}}}}},
            }
        },
        "$defs": records,
    }


if __name__ == "__main__":
    print(json.dumps(schema(), indent=2))
