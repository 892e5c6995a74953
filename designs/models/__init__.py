"""All the models, a file for each subject."""

# Imported so that Django finds their models, which only the GM's services may use.
from designs.models import project_secrets, vessel_secrets  # noqa: F401
from designs.models.campaigns import Campaign, Event, Invite, Membership, Role, Ruleset, new_token
from designs.models.fleets import Fleet, FleetShip
from designs.models.projects import (
    ENGINEERED_SYSTEM,
    GM_STEPS,
    SECRET_STEPS,
    Entry,
    Plan,
    Project,
    Thrown,
    d6_tables,
)
from designs.models.ships import LONGEST_COMMENT, LONGEST_NOTES, Design, PricedFile, Review, Revision
from designs.models.vessels import LONGEST_NAME, TAKEN_BACK, AnyCraft, Deed, Encounter, Vessel

__all__ = [
    "ENGINEERED_SYSTEM",
    "GM_STEPS",
    "LONGEST_COMMENT",
    "LONGEST_NAME",
    "LONGEST_NOTES",
    "SECRET_STEPS",
    "TAKEN_BACK",
    "AnyCraft",
    "Campaign",
    "Deed",
    "Design",
    "Encounter",
    "Entry",
    "Event",
    "Fleet",
    "FleetShip",
    "Invite",
    "Membership",
    "Plan",
    "PricedFile",
    "Project",
    "Review",
    "Revision",
    "Role",
    "Ruleset",
    "Thrown",
    "Vessel",
    "d6_tables",
    "new_token",
]
