from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rules.store.editions import core_edition_ids
from rules.systems import SYSTEMS


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Ready means that the database answers and every system has its tables."""
    try:
        ready = SYSTEMS.keys() <= core_edition_ids().keys()
    except (DatabaseError, InterfaceError):
        ready = False
    return HttpResponse("ok\n" if ready else "not ready\n", "text/plain", 200 if ready else 503)
