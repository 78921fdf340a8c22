import pytest
from google.protobuf import message_factory
from openapi_spec_validator import OpenAPIV31SpecValidator

from gateway.fronts.rest.encoding import from_error, from_reply
from gateway.fronts.rest.routes import SERVICES, routes_of
from tests.scripts.openapi_document import DOCUMENT, faults, reply_schema
from tiermem._fields import ANY_JSON, OBJECT, TIME
from tiermem.errors import InvalidArgument

ROUTES = routes_of(SERVICES)


def full(field):
    """A value for it, with everything inside it set."""
    if field.message_type:
        well_known = {TIME: {"seconds": 1}, OBJECT: {"a": [1, None]}, ANY_JSON: {"string_value": "a"}}
        value = well_known.get(field.message_type) or {inner.name: full(inner) for inner in field.message_type.fields}
    else:
        value = "a" if field.type == field.TYPE_STRING else True if field.type == field.TYPE_BOOL else 1
    return [value] if field.is_repeated else value


def test_document_is_valid_openapi_3_1():
    assert list(OpenAPIV31SpecValidator(DOCUMENT).iter_errors()) == []


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.method.name)
def test_empty_and_full_replies_fit_the_document(route):
    kind = message_factory.GetMessageClass(route.method.output_type)
    for reply in [kind(), *(kind(**{field.name: full(field)}) for field in kind.DESCRIPTOR.fields)]:
        assert faults(from_reply(reply, route.reply_field), reply_schema(route)) == []


def test_error_fits_the_document():
    assert faults(from_error(InvalidArgument.of("query", "is blank.")), {"$ref": "#/components/schemas/Error"}) == []


@pytest.mark.parametrize(
    ("body", "fits"),
    [
        ({"query": "tea"}, True),
        ({"query": "tea", "limit": None, "kinds": ["fact"], "filter": {"metadata": {"a": 1}}}, True),
        ({}, False),
        ({"query": " "}, False),
        ({"query": "x" * 102_401}, False),
        ({"query": "tea", "limit": 0}, False),
        ({"query": "tea", "kinds": ["KIND_FACT"]}, False),
        ({"query": "tea", "kinds": ["fact"] * 11}, False),
        ({"query": "tea", "filter": {"shade": "red"}}, False),
    ],
)
def test_request_schema_carries_the_limits(body, fits):
    schema = DOCUMENT["paths"]["/api/v1/users/{user}/search"]["post"]["requestBody"]["content"]["application/json"]
    assert (faults(body, schema["schema"]) == []) == fits


def test_parameter_carries_its_comment_and_limits():
    parameters = DOCUMENT["paths"]["/api/v1/users"]["get"]["parameters"]
    assert parameters[0] == {
        "name": "page_size",
        "in": "query",
        "description": "Default: 100. Limits: from 0 up to 1,000.",
        "schema": {"type": "integer", "format": "int32", "minimum": 0, "maximum": 1000},
    }
