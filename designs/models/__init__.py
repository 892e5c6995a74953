"""All the models, a file for each subject."""

# Imported so that Django finds their models, which only the GM's services may use.
from designs.models import project_secrets, vessel_secrets  # noqa: F401
from designs.models.bulk_undo import BulkUndo
from designs.models.campaigns import Campaign, Event, Invite, Membership, Role, Ruleset, new_token
from designs.models.crew import CrewAssignment, CrewMember
from designs.models.fleets import Fleet, FleetShip
from designs.models.portraits import Portrait
from designs.models.projects import (
    ENGINEERED_SYSTEM,
    GM_STEPS,
    SECRET_STEPS,
    PendingRoll,
    Project,
    ProjectLogEntry,
    SavedPlan,
    d6_tables,
)
from designs.models.purses import MAX_ENTRY_NOTE_LENGTH, EntryStatus, LedgerEntry, Purse
from designs.models.recurring_charges import RecurringCharge, TimeAdvance
from designs.models.refits import RefitPlan
from designs.models.ships import MAX_COMMENT_LENGTH, Design, PricedFile, Review, Revision
from designs.models.vessels import MAX_NAME_LENGTH, UNDONE_BY_GM_TITLE, AnyVesselState, Encounter, PlayAction, Vessel

__all__ = [
    "ENGINEERED_SYSTEM",
    "GM_STEPS",
    "MAX_COMMENT_LENGTH",
    "MAX_ENTRY_NOTE_LENGTH",
    "MAX_NAME_LENGTH",
    "SECRET_STEPS",
    "UNDONE_BY_GM_TITLE",
    "AnyVesselState",
    "BulkUndo",
    "Campaign",
    "CrewAssignment",
    "CrewMember",
    "Design",
    "Encounter",
    "EntryStatus",
    "Event",
    "Fleet",
    "FleetShip",
    "Invite",
    "LedgerEntry",
    "Membership",
    "PendingRoll",
    "PlayAction",
    "Portrait",
    "PricedFile",
    "Project",
    "ProjectLogEntry",
    "Purse",
    "RecurringCharge",
    "RefitPlan",
    "Review",
    "Revision",
    "Role",
    "Ruleset",
    "SavedPlan",
    "TimeAdvance",
    "Vessel",
    "d6_tables",
    "new_token",
]
