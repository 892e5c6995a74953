"""My ships."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from designs import services
from designs.access import own_design_or_404, own_designs
from rules.store.editions import core_edition_ids
from rules.values import LONGEST_TEXT, one_line
from shipyard.accounts.guests import keep_guest_cookie

_PER_PAGE = 30


class RenameForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_TEXT, required=False)


@require_safe
@never_cache
def my_ships(request: HttpRequest) -> HttpResponse:
    return _list(request, "library/my_ships.html", trashed=False)


@require_safe
@never_cache
def trashed_ships(request: HttpRequest) -> HttpResponse:
    return _list(request, "library/trash.html", trashed=True)


def _list(request: HttpRequest, template: str, *, trashed: bool) -> HttpResponse:
    designs = own_designs(request).defer("file")
    in_trash = designs.exclude(trashed=None).order_by("-trashed", "id")
    shown = in_trash if trashed else designs.filter(trashed=None)
    context = {
        "page": Paginator(shown, _PER_PAGE).get_page(request.GET.get("page")),
        "trash_count": in_trash.count(),
        "core_editions": set(core_edition_ids().values()),
        "just_trashed": in_trash.first() if "undo" in request.GET else None,
        "longest_name": LONGEST_TEXT,
    }
    return keep_guest_cookie(request, render(request, template, context))


@require_POST
def copy(request: HttpRequest, design_id: UUID) -> HttpResponse:
    twin = services.copy(own_design_or_404(request, design_id))
    messages.success(request, f"Made “{twin}”.")
    return redirect("my-ships")


@require_POST
def rename(request: HttpRequest, design_id: UUID) -> HttpResponse:
    design, form = own_design_or_404(request, design_id), RenameForm(request.POST)
    if form.is_valid():
        services.rename(design, name=one_line(form.cleaned_data["name"]))
    else:
        messages.error(request, f"“{design}” was not renamed. {form.errors['name'][0]}")
    return redirect("my-ships")


@require_POST
def trash(request: HttpRequest, design_id: UUID) -> HttpResponse:
    services.trash(own_design_or_404(request, design_id))
    return redirect(reverse("my-ships", query={"undo": 1}))


@require_POST
def restore(request: HttpRequest, design_id: UUID) -> HttpResponse:
    design = own_design_or_404(request, design_id)
    services.restore(design)
    messages.success(request, f"Restored “{design}”.")
    return redirect("my-ships")
