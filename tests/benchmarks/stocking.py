"""Fills a campaign with stock ships."""

import random

TAGS = [f"tag {number}" for number in range(20)]


def stock(campaign, owners, size, **of_rulesets):
    from designs.common.tags import pack_tags
    from designs.models import Design
    from designs.services.ship_saving import update_computed_fields
    from rules.shipped import stock_ships
    from rules.store.editions import edition_tables

    dice = random.Random(size)
    kinds = [
        (ruleset.edition_id, one.ship, ruleset.rule_system.evaluate(one.ship, edition_tables(ruleset.edition_id)))
        for ruleset in campaign.rulesets.filter(**of_rulesets)
        for one in stock_ships(ruleset.rule_system).values()
    ]
    designs = []
    for number in range(size):
        edition_id, ship, sheet = dice.choice(kinds)
        ship = ship.model_copy(update={"name": f"Hull {number}"})
        owner = dice.choice(owners)
        design = Design(owner=owner, campaign=campaign, edition_id=edition_id, file=ship.as_file())
        design.hidden = owner == campaign.owner and dice.random() < 0.5
        design.packed_tags = pack_tags(sorted(dice.sample(TAGS, 2)))
        design.notes = "A line of notes. " * 5
        update_computed_fields(design, ship, sheet)
        designs.append(design)
    Design.objects.bulk_create(designs)
