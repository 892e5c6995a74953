"""/api/v1/docs, drawn from the OpenAPI schema. Swagger UI has no dark theme, and fails screen readers."""

import json
import re
from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import mark_safe
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

Json = dict[str, Any]
_BOUNDS = {"minimum": "from", "maximum": "to", "maxLength": "length to", "maxItems": "items to", "default": "default"}


class ApiReferencePage(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **path_parameters: Any) -> HttpResponse:
        schema = api.get_openapi_schema(path_params=path_parameters)
        context = {
            "operations": [
                _operation_context(method, path, operation)
                for path, methods in schema["paths"].items()
                for method, operation in methods.items()
            ],
            "components": [
                (name, list(_property_rows(component)) or [("", _type_html(component), "")])
                for name, component in sorted(schema["components"]["schemas"].items())
            ],
        }
        return render(request, "api_reference.html", context)


def _operation_context(method: str, path: str, operation: Json) -> Json:
    body = _media_type(operation.get("requestBody", {}))
    example = next((item["value"] for item in body.get("examples", {}).values()), body.get("example"))
    rows = [
        (f"{item['name']}, in the {item['in']}", _type_html(item["schema"]), _description_html(item))
        for item in operation.get("parameters", [])
    ]
    if body:
        rows += [*_property_rows(body["schema"])] or [("The body", _type_html(body["schema"]), "")]
    for status, response in operation["responses"].items():
        rows.append((f"Answer {status}", _type_html(_media_type(response).get("schema", {"type": "empty"})), ""))
    shown = example if isinstance(example, str | None) else json.dumps(example, ensure_ascii=False)
    return operation | {
        "route": f"{method.upper()} {path}",
        "rows": rows,
        "example": shown,
        "description": _description_html(operation),
    }


def _description_html(node: Json) -> str:
    return mark_safe(re.sub("`(.+?)`", r"<code>\1</code>", escape(node.get("description", ""))))


def _media_type(node: Json) -> Json:
    return next(iter(node.get("content", {}).values()), {})


def _property_rows(schema: Json) -> Iterator[tuple[str, str, str]]:
    for name, property_schema in schema.get("properties", {}).items():
        label = f"{name} (required)" if name in schema.get("required", ()) else name
        yield label, _type_html(property_schema), _description_html(property_schema)


def _type_html(schema: Json) -> str:
    if name := schema.get("$ref", "").rpartition("/")[2]:
        return format_html('<a href="#{0}">{0}</a>', name)
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return format_html_join(" or ", "{}", ([_type_html(item)] for item in choices))
    if "enum" in schema or "const" in schema:
        return " or ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if "items" in schema:
        return format_html("list of {}", _type_html(schema["items"]))
    if "properties" in schema:
        return format_html("{{{}}}", format_html_join(", ", "{}: {}", (row[:2] for row in _property_rows(schema))))
    bounds = (f"{word} {json.dumps(schema[key])}" for key, word in _BOUNDS.items() if schema.get(key) is not None)
    return ", ".join((schema.get("type", "anything"), *bounds))
