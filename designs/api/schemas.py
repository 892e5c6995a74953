"""The schemas of the API's requests and responses."""

from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import AfterValidator, BaseModel, Field, RootModel, StrictStr, StringConstraints
from pydantic.json_schema import models_json_schema

from designs.common.tags import parse_tags
from rules.api import Fault, Refusal, Sheet, any_ship_schema
from rules.engine.ship import MAX_NOTES_LENGTH, StrictModel
from rules.engine.values import MAX_ROWS, BoundedInteger, Text

MAX_VERSION = 2**53


def _clean_notes(text: str) -> str:
    if "\0" in text:
        raise ValueError("This can't hold a NUL character.")
    return text.replace("\r\n", "\n")


Notes = Annotated[StrictStr, StringConstraints(max_length=MAX_NOTES_LENGTH), AfterValidator(_clean_notes)]
Tags = Annotated[list[Text], Field(max_length=MAX_ROWS), AfterValidator(parse_tags)]


class ShipFile(RootModel[dict[str, Any]]):
    """Read by rules.reader, and described by `request_schemas`."""


class NewShip(StrictModel):
    file: ShipFile
    campaign: UUID | None = Field(None, description="Without one, the ship is private.")
    notes: Notes = ""
    tags: Tags = []


class ShipChange(StrictModel):
    """The other properties of a saved ship may be sent back too, and change nothing."""

    version: Annotated[int, BoundedInteger(MAX_VERSION)] = Field(description="The version that this change builds on.")
    file: ShipFile
    notes: Notes | None = Field(None, description="Unchanged if left out.")
    tags: Tags | None = Field(None, description="Unchanged if left out.")
    notes_version: Text | None = Field(None, description="As last read. Guards the notes and tags.")


class ShipSummary(BaseModel):
    id: UUID
    version: int
    url: str = Field(description="The ship's page.")
    name: str
    system: str
    kind: str = Field(description="Its class, size or frame.")
    total: int
    legal: bool = Field(description="True if it has no errors but those that a GM has waived.")
    tags: list[str]
    owner: str
    campaign: UUID | None
    hidden: bool = Field(description="From the campaign's players and viewers.")
    party: bool = Field(description="Every player may edit it.")
    review: Literal["submitted", "returned", "approved", "changed"] | None
    editable: bool = Field(description="By the token's holder.")
    edition_id: str
    created: datetime
    updated: datetime


class Waiver(BaseModel):
    code: str
    field: str
    reason: str


class SavedShip(ShipSummary):
    notes: str
    notes_version: str = Field(description="Notes and tags can change on the site while `version` stays.")
    set_aside: list[Fault] = Field(description="What this request sent that was not stored as sent, and why.")
    waived: list[Waiver]
    sheet: Sheet
    file: ShipFile


class CampaignSystem(BaseModel):
    system: str
    budget: int | float | None = Field(description="For new ships.")
    edition_id: str


class CampaignSummary(BaseModel):
    id: UUID
    url: str
    name: str
    description: str
    role: Literal["gm", "player", "viewer"]
    systems: list[CampaignSystem] = Field(description="Those that new ships may use.")


class Page(BaseModel):
    count: int = Field(description="On all pages.")
    next: str | None = Field(description="The next page's address.")


class ShipPage(Page):
    results: list[ShipSummary]


class CampaignPage(Page):
    results: list[CampaignSummary]


class Conflict(Refusal):
    version: int | None = Field(None, description="The ship's current version, if the request's was stale.")


def request_body(model: type[BaseModel], **example: Any) -> dict[str, Any]:
    file = {"format": 1, "system": "d6", "name": "Mule", "spec": {"ship_class": "transport", "hull": "4D"}}
    content = {"schema": {"$ref": f"#/components/schemas/{model.__name__}"}, "example": {**example, "file": file}}
    return {"requestBody": {"required": True, "content": {"application/json": content}}}


def request_schemas() -> dict[str, Any]:
    """OpenAPI components for the bodies, which Ninja never sees because it would read their decimals as floats."""
    template = "#/components/schemas/{model}"
    _, schema = models_json_schema([(NewShip, "validation"), (ShipChange, "validation")], ref_template=template)
    components: dict[str, Any] = schema["$defs"]
    for body in (NewShip, ShipChange):
        del components[body.__name__]["additionalProperties"]
    components["ShipFile"] = any_ship_schema()
    return components
