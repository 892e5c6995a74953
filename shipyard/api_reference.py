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
            "shapes": [
                (name, list(_property_rows(shape)) or [("", _type_html(shape), "")])
                for name, shape in sorted(schema["components"]["schemas"].items())
            ],
        }
        return render(request, "api_reference.html", context)


def _operation_context(method: str, path: str, operation: Json) -> Json:
    body = _media_type(operation.get("requestBody", {}))
    example = next((each["value"] for each in body.get("examples", {}).values()), body.get("example"))
    rows = [
        (f"{each['name']}, in the {each['in']}", _type_html(each["schema"]), _description_html(each))
        for each in operation.get("parameters", [])
    ]
    if body:
        rows += [*_property_rows(body["schema"])] or [("The body", _type_html(body["schema"]), "")]
    for status, answer in operation["responses"].items():
        rows.append((f"Answer {status}", _type_html(_media_type(answer).get("schema", {"type": "empty"})), ""))
    shown = example if isinstance(example, str | None) else json.dumps(example, ensure_ascii=False)
    return operation | {
        "route": f"{method.upper()} {path}",
        "rows": rows,
        "example": shown,
        "description": _description_html(operation),
    }


def _description_html(holder: Json) -> str:
    return mark_safe(re.sub("`(.+?)`", r"<code>\1</code>", escape(holder.get("description", ""))))


def _media_type(holder: Json) -> Json:
    return next(iter(holder.get("content", {}).values()), {})


def _property_rows(shape: Json) -> Iterator[tuple[str, str, str]]:
    for name, inner in shape.get("properties", {}).items():
        yield name + " (required)" * (name in shape.get("required", ())), _type_html(inner), _description_html(inner)


def _type_html(shape: Json) -> str:
    if name := shape.get("$ref", "").rpartition("/")[2]:
        return format_html('<a href="#{0}">{0}</a>', name)
    if choices := shape.get("anyOf") or shape.get("oneOf"):
        return format_html_join(" or ", "{}", ([_type_html(each)] for each in choices))
    if "enum" in shape or "const" in shape:
        return " or ".join(map(json.dumps, shape.get("enum") or [shape["const"]]))
    if "items" in shape:
        return format_html("list of {}", _type_html(shape["items"]))
    if "properties" in shape:
        return format_html("{{{}}}", format_html_join(", ", "{}: {}", (row[:2] for row in _property_rows(shape))))
    bounds = (f"{word} {json.dumps(shape[key])}" for key, word in _BOUNDS.items() if shape.get(key) is not None)
    return ", ".join((shape.get("type", "anything"), *bounds))
