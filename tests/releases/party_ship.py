"""What a release's site holds beyond the permissions walk's scene, and the facts that its pages must keep giving."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from designs.models import RecurringCharge, Vessel
from designs.purses.recurring_charges import add_charge, let_days_pass
from designs.services import ledger, purses
from tests.builder_tab import Tab
from tests.crew_pages import add_crew, assign
from tests.designs.house_rules.armor_plating import ROWS, rules_file
from tests.hold_pages import hangar, load
from tests.house_edits import HouseRulesEditor
from tests.play_pages import commission, start_encounter, stock_ship

BOOK_VALUES = {
    "model": "Tarn T-40 Freighter",
    "source": "Tramp Ships, page 12",
    "atmosphere": "295; 850 kmh",
    "skeleton_crew": "1/+5",
    "crew_skills": "Space transports 4D, starship gunnery 3D+2",
    "carried_craft": "2 speeder bikes",
}


def add_party_ship(scene):
    """Returns {address: the texts that a GM reads there}."""
    _apply_armor_plating(scene)
    tab = _build_freighter(scene)
    freighter = give_to_players(scene, tab, "Tin Mule")
    assign(scene.player, freighter, pilot=add_crew(scene.player, scene.url, "Mule Pilot", piloting="5D+2"))
    load(scene.player, freighter, "Raw ore", "12.5")
    liner = give_to_players(scene, stock_ship(scene, scene.player, "d6", "meridian"), "Long Liner")
    fighter = give_to_players(scene, stock_ship(scene, scene.player, "d6", "kestrel"), "Docked Fighter")
    hangar(scene.player, liner, "add", fighter)
    purse = _keep_purse(scene, Vessel.objects.get(pk=freighter.id))
    commission(scene.player, tab, "Second Mule", buy="", **{"payment-purse": purse.pk})
    assert purse.entries.waiting()
    skirmish = _fight_and_end(scene, liner)
    _propose_refit(scene, freighter)
    return {
        # Cargo and plating are 12,500, which makes a mass modifier of 1/4. The hull, the drive and the refit's
        # shields are (16,000 + 12,500 + 6,000) / 4.
        reverse("ship-sheet", args=[tab.ship]): ["Plated Freighter", "21,125"],
        # The plating adds 1D to a hull of 4D, and takes 1 from a Space of 5.
        reverse("ship-export", args=[tab.ship]): [*BOOK_VALUES.values(), "Hull: 5D", "Space: 4"],
        freighter.url: ["Armor plating", "Mule Pilot", "5D+2"],
        f"{freighter.url}crew/": ["Mule Pilot"],
        f"{freighter.url}hold/": ["Raw ore", "12.5"],
        f"{freighter.url}overview/": ["Mule Pilot", "Raw ore", "37,150"],
        f"{liner.url}hold/": ["Docked Fighter", "Transport bays 1 of 2"],
        reverse("encounter-log", args=[skirmish.pk]): ["Old Skirmish", "Long Liner", "Docked Fighter"],
        reverse("campaign-play", args=[scene.campaign.pk]): ["Old Skirmish"],
        scene.url: ["Tin Mule", "Refit waiting"],
        # 40,000, less 450 for fuel and two payments of 1,200.
        reverse("purse", args=[purse.pk]): ["Mule Purse", "Salvage", "Fuel cells", "Mule Loan", "37,150"],
        # The waiting purchase is of the freighter before its refit: 12,500 + (16,000 + 12,500) / 4.
        reverse("campaign-money", args=[scene.campaign.pk]): ["Mule Loan", "1,200", "37,150", "19,625"],
        reverse("campaign-rules", args=[scene.campaign.pk]): ["Armor plating", "One layer"],
    }


def give_to_players(scene, tab, name):
    """Only a GM commissions without paying, once there is a purse."""
    [vessel] = commission(scene.gm, tab, name, player_controlled="on")
    assert vessel.vessel.player_controlled
    return vessel


def _apply_armor_plating(scene):
    editor = HouseRulesEditor(scene)
    editor.draft("discard")
    scene.gm.post(f"{editor.url}load/", file=SimpleUploadedFile("rules.json", rules_file(*ROWS)))
    editor.apply("leave")
    editor.change("weapons", "blaster", name="Drafted Blaster")


def _build_freighter(scene):
    tab = Tab(scene.player.client, f"{scene.url}build/d6/")
    parts = {"ship_class": "transport", "cargo_tons": "100", "hull": "4D", "space": "5"}
    parts["accessories.house--plating"] = "1"
    no_sensors = {name: "" for name in tab.fields if name.startswith("sensors.")}
    printed = {f"printed.{key}": text for key, text in BOOK_VALUES.items()}
    assert tab.edit(parts | no_sensors | printed, name="Plated Freighter").outcome == "saved"
    return tab


def _keep_purse(scene, vessel):
    gm = scene.gm.member
    purse = purses.create_purse(gm, "Mule Purse")
    ledger.post(gm, purse, 40_000, "Salvage")
    ledger.post(gm, purse, -450, "Fuel cells", cause=vessel)
    add_charge(gm, RecurringCharge(purse=purse, name="Mule Loan", amount=-1_200, every_days=7), due_in=7)
    let_days_pass(gm, 14, from_day=scene.advance.to_day)
    return purse


def _fight_and_end(scene, carrier):
    """The end brings the launched craft home."""
    encounter = start_encounter(scene, "Old Skirmish", carrier)
    hangar(scene.player, carrier, "launch")
    scene.gm.post(reverse("encounter-end", args=[encounter.pk]))
    encounter.refresh_from_db()
    assert encounter.ended
    return encounter


def _propose_refit(scene, vessel):
    scene.player.post(f"{vessel.url}plan/")
    assert Tab(scene.player.client, vessel.vessel.design.get_absolute_url()).edit(shields="1D").outcome == "saved"
    seen = re.search(r'name="seen" value="([^"]+)"', scene.player.text(f"{vessel.url}overview/"))[1]
    scene.player.post(f"{vessel.url}plan/propose/", seen=seen)
