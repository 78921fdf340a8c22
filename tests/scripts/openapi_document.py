"""Checks JSON against the OpenAPI document that the gateway ships."""

import json
from importlib import resources

from jsonschema import Draft202012Validator

DOCUMENT = json.loads(resources.files("gateway").joinpath("openapi.json").read_bytes())


def reply_schema(route):
    [content] = DOCUMENT["paths"][route.template][route.verb.lower()]["responses"]["200"]["content"].values()
    return content["schema"]


def faults(data, schema):
    validator = Draft202012Validator(schema | {"components": DOCUMENT["components"]})
    return [f"{error.json_path}: {error.message}" for error in validator.iter_errors(data)]
