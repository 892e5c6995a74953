"""A ship's portrait: the page that changes it, and its images."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import get_conditional_response
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designs.access import can_edit_ship, linked_ship_or_404, ship_or_404
from designs.models import Design, Portrait
from designs.services.portraits import remove_portrait, set_portrait
from designs.ships.forms import PortraitForm

# An address names its content, so a browser may keep the image for good. Shared caches must not.
_CACHE_CONTROL = "private, max-age=31536000, immutable"


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def change(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id, can_edit_ship)
    form = PortraitForm(request.POST, request.FILES) if request.method == "POST" else PortraitForm()
    if form.is_valid():
        images = form.cleaned_data["picture"]
        set_portrait(access.design, sheet_image=images.sheet, card_image=images.card, by=access.actor)
        return redirect("ship-sheet", design_id)
    context = {"access": access, "design": access.design, "form": form, "tab": "sheet"}
    return render(request, "ships/portrait.html", context)


@require_POST
def remove(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id, can_edit_ship)
    remove_portrait(access.design, by=access.actor)
    messages.success(request, "The portrait is removed.")
    return redirect("ship-sheet", design_id)


@require_safe
def image(request: HttpRequest, design_id: UUID, digest: str, column: str) -> HttpResponse:
    return _image_response(request, ship_or_404(request, design_id).design, digest, column)


@require_safe
def linked_image(request: HttpRequest, token: str, digest: str) -> HttpResponse:
    return _image_response(request, linked_ship_or_404(token), digest, "sheet_image")


def _image_response(request: HttpRequest, design: Design, digest: str, column: str) -> HttpResponse:
    content = get_object_or_404(Portrait.objects.values_list(column, flat=True), design=design, digest=digest)
    # Browsers ask again whenever a cookie has changed.
    etag = f'"{digest}"'
    response = HttpResponse(content, content_type="image/webp", headers={"Cache-Control": _CACHE_CONTROL, "ETag": etag})
    return get_conditional_response(request, etag=etag, response=response) or response
