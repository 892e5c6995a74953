from typing import Any

from ninja import NinjaAPI, Swagger
from ninja.openapi.schema import OpenAPISchema

from rules.api import router, ship_schemas


class ShipyardAPI(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(**options)
        schema["components"]["schemas"].update(ship_schemas())
        return schema


api = ShipyardAPI(
    title="Shipyard",
    version="1",
    description="Prices starships under three fan-made rule systems.",
    urls_namespace="api",
    # Swagger UI would otherwise call an online validator.
    docs=Swagger(settings={"validatorUrl": None}),
)
api.add_router("", router)
