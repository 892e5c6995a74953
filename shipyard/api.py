from typing import Any

from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema

from designs.api import purse_routes, routes
from designs.api.errors import HANDLED_EXCEPTIONS, error_response
from designs.api.schemas import request_schemas
from rules.api import router, ship_schemas
from shipyard.api_reference import ApiReferencePage


class ShipyardAPI(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(**options)
        schema["components"]["schemas"].update(ship_schemas() | request_schemas())
        # Ninja lists it, though it has already become plain query parameters.
        schema["components"]["schemas"].pop("Paging", None)
        return schema


api = ShipyardAPI(
    title="Shipyard",
    version="1",
    description="Prices and keeps starships under three fan-made rule systems. "
    "Saved ships and campaigns need a personal token, made at [/account/tokens/](/account/tokens/).",
    urls_namespace="api",
    docs=ApiReferencePage(),
)
api.add_router("", router)
api.add_router("", routes.router)
api.add_router("", purse_routes.router)
for refusal in HANDLED_EXCEPTIONS:
    api.add_exception_handler(refusal, error_response)
