"""A campaign under any order of edits, approvals, changes of rules, undoing and leaving, against a plain model."""

from dataclasses import dataclass, replace

from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from designs.access import ship_access_for
from designs.common.refusals import Refused
from designs.house_rules import services as house_rules
from designs.models import Design, Membership, Review
from designs.services import sharing, ship_actions
from designs.services.campaign_rules import old_prices_notice, require_buildable
from designs.services.campaigns import remove_member
from designs.services.revisions import revision_or_404
from designs.services.ship_saving import lock_design, save_ship
from designs.ships import review
from tests.designs.house_rules.prices import BOTH_DEAR, CORE, DEAR_HULL, DEAR_LASER
from tests.gaming_group import stored_design
from tests.house_edits import HouseRulesEditor

# A set of rules is the set of parts that it makes more expensive.
TOTALS = {
    frozenset(): CORE,
    frozenset({"laser"}): DEAR_LASER,
    frozenset({"hull"}): DEAR_HULL,
    frozenset({"laser", "hull"}): BOTH_DEAR,
}


@dataclass(frozen=True)
class Version:
    name: str
    rules: frozenset


class CampaignMachine(RuleBasedStateMachine):
    def __init__(self, group, ship_id, drafts):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.group = group
        self.ship_id = ship_id
        self.drafts = drafts
        self.rules = frozenset()
        self.previous_rules = None
        self.closed_rules = set()
        self.used_rules = {self.rules}
        self.ship = Version("Red Five", self.rules)
        self.sealed = {}
        self.approved = None
        self.is_party = False
        self.is_member = True
        self.kept_copies = 0

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @property
    def design(self):
        return Design.objects.get(pk=self.ship_id)

    @property
    def ruleset(self):
        return self.group.campaign.rulesets.get(system="d6")

    @property
    def access(self):
        return ship_access_for(self.group.player.user, self.design)

    def apply(self, rules, moving):
        ruleset = self.ruleset
        house_rules.apply_draft(self.group.gm.member, ruleset, str(ruleset.version), moving_ships=moving)
        self.previous_rules = self.rules
        self.rules = rules
        self.used_rules.add(rules)
        self.closed_rules.discard(rules)
        if moving:
            self.move_all()

    @rule(part=st.sampled_from(["laser", "hull"]), moving=st.booleans())
    def change_a_price(self, part, moving):
        rules = self.rules ^ {part}
        self.group.campaign.rulesets.filter(system="d6").update(draft=self.drafts[rules])
        self.apply(rules, moving)

    @precondition(lambda self: self.previous_rules is not None)
    @rule(moving=st.booleans())
    def undo_the_rules(self, moving):
        house_rules.draft_previous(self.ruleset, str(self.ruleset.version))
        self.apply(self.previous_rules, moving)

    @rule()
    def move_all(self):
        house_rules.update_outdated_ships(self.group.gm.member, self.ruleset, self.ruleset.edition_id)
        self.closed_rules = self.used_rules - {self.rules}
        if self.is_member:
            self.ship = replace(self.ship, rules=self.rules)

    @precondition(lambda self: self.is_member)
    @rule()
    def accept_the_rules(self):
        ship_actions.move_to_edition(self.design, edition_id=self.ruleset.edition_id, by=self.group.player.user)
        self.ship = replace(self.ship, rules=self.rules)

    @rule(name=st.sampled_from(["Red Five", "Red Six"]))
    def edit(self, name):
        design = lock_design(self.design)
        save_ship(design, design.ship.model_copy(update={"name": name}), by=self.group.player.user)
        self.ship = replace(self.ship, name=name)

    @precondition(lambda self: self.is_member)
    @rule()
    def approve(self):
        review.approve(self.design, version=self.design.version, comment="", by=self.group.gm.user)
        self.approved = self.ship
        self.sealed[self.design.approved_revision] = self.ship

    @precondition(lambda self: self.is_member and self.sealed)
    @rule(data=st.data())
    def restore_an_approved_revision(self, data):
        number = data.draw(st.sampled_from(sorted(self.sealed)))
        ship_actions.restore_revision(self.access, revision_or_404(self.access, number))
        restored = self.sealed[number]
        if restored.rules != self.ship.rules and restored.rules in self.closed_rules:
            self.approved = None
        self.ship = restored

    @precondition(lambda self: self.is_member)
    @rule()
    def share_with_the_party(self):
        sharing.set_party(self.design, party=True, by=self.group.player.user)
        self.is_party = True

    @rule()
    def trash_and_undo(self):
        ship_actions.trash(self.design, by=self.group.player.user)
        ship_actions.restore(self.design, by=self.group.player.user)

    @precondition(lambda self: self.is_member)
    @rule()
    def leave(self):
        user = self.group.player.user
        remove_member(Membership.objects.get(user=user), by=user)
        self.kept_copies += self.is_party
        self.is_member = self.is_party = False
        self.approved = None
        self.sealed = {}

    @precondition(lambda self: not self.is_member)
    @rule()
    def come_back_with_the_ship(self):
        member = Membership.objects.create(campaign=self.group.campaign, user=self.group.player.user, role="player")
        sharing.add_to_campaign(self.design, member)
        self.is_member = True
        self.ship = replace(self.ship, rules=self.rules)

    @invariant()
    def the_ship_is_as_the_model_has_it(self):
        design = self.design
        assert (design.name, int(design.total)) == (self.ship.name, TOTALS[self.ship.rules])
        assert (design.campaign_id is not None, design.party) == (self.is_member, self.is_party)
        assert (design.review == Review.APPROVED) == (self.approved == self.ship)
        assert Design.objects.count() == 1 + self.kept_copies
        newest_row = design.revision - bool(design.revision_open_until)
        assert sorted(design.revisions.values_list("number", flat=True)) == list(range(1, newest_row + 1))

    @precondition(lambda self: self.is_member)
    @invariant()
    def a_player_can_build_unless_the_gm_moved_everyone_off_its_rules(self):
        access = self.access
        try:
            require_buildable(access, revision_or_404(access, access.design.revision))
        except Refused:
            assert self.ship.rules in self.closed_rules
        else:
            assert self.ship.rules not in self.closed_rules

    @precondition(lambda self: self.is_member)
    @invariant()
    def old_prices_are_pointed_out(self):
        notice = old_prices_notice(self.design)
        if self.ship.rules == self.rules:
            assert notice == ""
        else:
            assert f"costs {TOTALS[self.ship.rules]:,} cr" in notice
            assert f"and {TOTALS[self.rules]:,} cr under the current" in notice


def drafts_for(group):
    """Each set of rules, as the editor drafts it."""
    editor = HouseRulesEditor(group)
    drafts = {frozenset(): {"base": editor.ruleset.base_id, "changes": []}}
    for rules in list(TOTALS)[1:]:
        if "laser" in rules:
            editor.change("weapons", "laser", price="2000")
        if "hull" in rules:
            editor.change("classes", "starfighter", hull_price="5000")
        drafts[rules] = editor.ruleset.draft
        editor.draft("discard")
    return drafts


def test_any_order_of_events_agrees_with_the_model(group):
    ship_id = stored_design(group.x_wing(group.player)).pk
    drafts = drafts_for(group)
    run_state_machine_as_test(
        lambda: CampaignMachine(group, ship_id, drafts), settings=settings(max_examples=8, stateful_step_count=25)
    )


def test_rules_brought_back_by_an_undo_stay_open_when_owners_choose(group):
    machine = CampaignMachine(group, stored_design(group.x_wing(group.player)).pk, drafts_for(group))
    machine.change_a_price("laser", moving=True)
    machine.undo_the_rules(moving=True)
    machine.change_a_price("hull", moving=False)
    url = machine.design.get_absolute_url()
    group.player.post(f"{url}vessels/", name="Afloat", count=1)
    assert machine.design.vessels.get().name == "Afloat"
