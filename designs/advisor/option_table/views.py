"""The table of options for the builder's form as it stands. Nothing here saves."""

from typing import Annotated

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from pydantic import Field, TypeAdapter, ValidationError

from designs.advisor.option_table.table import UnknownOption, option_table
from designs.advisor.unsaved_ship import UnsavedShip
from rules.engine.values import MAX_ROWS

# A whole table, and "None".
_CHOICES: TypeAdapter[list[dict[str, str]]] = TypeAdapter(
    Annotated[list[dict[str, str]], Field(max_length=MAX_ROWS + 1)]
)


@require_POST
def options(request: HttpRequest, system_key: str) -> HttpResponse:
    unsaved = UnsavedShip.from_request(request, system_key)
    try:
        table = option_table(unsaved, _CHOICES.validate_json(request.POST.get("_choices", "[]")))
    except (ValidationError, UnknownOption):
        raise BadRequest("_choices must list options that the form has.") from None
    return render(request, "advisor/option_table.html", {"table": table})
