"""Storing a ship's portrait. It is not part of the ship's file, so it makes no revision and needs no approval."""

import hashlib

from django.db import transaction

from designs.models import Design, Portrait
from designs.services import quotas
from designs.services.feed import record_ship_event
from designs.services.ship_saving import lock_design
from shipyard.accounts.models import User


@transaction.atomic
def set_portrait(design: Design, *, sheet_image: bytes, card_image: bytes, by: User) -> None:
    digest = hashlib.blake2b(sheet_image + card_image, digest_size=16).hexdigest()
    if lock_design(design).portrait_digest == digest:
        return
    if not design.portrait_digest:
        quotas.PORTRAITS.require_room(design.owner)
    Portrait(design=design, digest=digest, sheet_image=sheet_image, card_image=card_image).save()
    _save_digest(design, digest)
    record_ship_event(design, by, "changed the portrait of")


@transaction.atomic
def remove_portrait(design: Design, *, by: User) -> None:
    if lock_design(design).portrait_digest:
        Portrait.objects.filter(design=design).delete()
        _save_digest(design, "")
        record_ship_event(design, by, "removed the portrait of")


def copy_portrait(original: Design, duplicate: Design, *, ignore_quota: bool = False) -> None:
    """Give a newly saved copy its original's portrait, if there is one. Call it inside a transaction."""
    portrait = Portrait.objects.filter(design=original).first() if original.portrait_digest else None
    if portrait is None:
        return
    if not ignore_quota:
        quotas.PORTRAITS.require_room(duplicate.owner)
    portrait.design = duplicate
    portrait.save(force_insert=True)
    _save_digest(duplicate, portrait.digest)


def _save_digest(design: Design, digest: str) -> None:
    design.portrait_digest = digest
    design.save(update_fields=["portrait_digest"])
