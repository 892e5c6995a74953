"""Reading a campaign's house rules, and previewing and applying a change to them."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from designs.access import is_campaign_gm, member_or_404, ruleset_or_404
from designs.house_rules import services
from designs.house_rules.draft import HouseRules
from designs.house_rules.impact import Impact, impact_on
from rules.engine.display import counted
from rules.house.file import write_house_rules
from rules.store.editions import core_edition_ids, edition_tables

_SHIPS_PER_PAGE = 50


def impact_context(request: HttpRequest, impact: Impact) -> dict[str, Any]:
    """For house_rules/parts/impact.html."""
    page = Paginator(impact.changed_ships, _SHIPS_PER_PAGE).get_page(request.GET.get("page"))
    return {"impact": impact, "page": page}


@require_safe
@never_cache
def campaign_rules(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    core_ids = core_edition_ids()
    systems = []
    for ruleset in member.campaign.rulesets.filter(enabled=True):
        section: dict[str, Any] = {"ruleset": ruleset, "house_rules": HouseRules.applied(ruleset).differences_from_core}
        if is_campaign_gm(member):
            section["has_draft"] = ruleset.draft is not None
            section["core_changed"] = core_ids[ruleset.system] != HouseRules.drafted(ruleset).base_id
            section["outdated"] = services.outdated_ships(member, ruleset).count()
        systems.append(section)
    return render(request, "house_rules/rules.html", {"member": member, "tab": "rules", "systems": systems})


@require_safe
@never_cache
def download(request: HttpRequest, campaign_id: UUID, system_key: str) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    rules = HouseRules.applied(ruleset_or_404(member, system_key))
    campaign_slug = slugify(member.campaign.name, allow_unicode=True)[:60] or "campaign"
    name = f"{campaign_slug}-{system_key}-house-rules.json"
    return JsonResponse(
        write_house_rules(rules.system, rules.changes),
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def preview(request: HttpRequest, campaign_id: UUID, system_key: str) -> HttpResponse:
    member = member_or_404(request, campaign_id, is_campaign_gm)
    ruleset = ruleset_or_404(member, system_key)
    if request.method == "POST":
        moving = request.POST.get("ships") == "move"
        services.apply_draft(member, ruleset, request.POST.get("version", ""), moving_ships=moving)
        moved = ""
        if moving:
            count = services.move_ships(member, ruleset)
            moved = f", and {counted(count, 'ship')} moved to them"
        messages.success(request, f"The new {ruleset} rules are applied{moved}.")
        return redirect("campaign-rules", campaign_id)
    rules = HouseRules.drafted(ruleset)
    if ruleset.draft is None or rules.errors:
        return redirect("house-rules", campaign_id, system_key)
    context = {
        "member": member,
        "tab": "rules",
        "ruleset": ruleset,
        "pending": rules.differences_from(ruleset.edition_id),
        "updates_core": rules.base_id != ruleset.base_id,
        **impact_context(request, impact_on(services.ships_of(member, ruleset), lambda design: rules.tables)),
    }
    return render(request, "house_rules/preview.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def outdated_ships(request: HttpRequest, campaign_id: UUID, system_key: str) -> HttpResponse:
    member = member_or_404(request, campaign_id, is_campaign_gm)
    ruleset = ruleset_or_404(member, system_key)
    if request.method == "POST":
        moved = services.update_outdated_ships(member, ruleset, request.POST.get("edition", ""))
        messages.success(request, f"{counted(moved, 'ship')} moved to the current {ruleset} rules.")
        return redirect("campaign-rules", campaign_id)
    impact = impact_on(services.outdated_ships(member, ruleset), lambda design: edition_tables(ruleset.edition_id))
    context = {"member": member, "tab": "rules", "ruleset": ruleset, **impact_context(request, impact)}
    return render(request, "house_rules/outdated_ships.html", context)
