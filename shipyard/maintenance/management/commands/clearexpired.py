from typing import Any

from django.core.management import BaseCommand, call_command

from designs.account_data.deletion import delete_account
from rules.engine.display import counted
from shipyard.accounts.guests import expired_guests
from shipyard.limits.rates import delete_expired_counters


class Command(BaseCommand):
    help = "Deletes guests who have not visited for a year, with their ships, and expired sessions."

    def handle(self, *args: Any, **options: Any) -> None:
        guests = list(expired_guests())
        for guest in guests:
            delete_account(guest)
        call_command("clearsessions")
        delete_expired_counters()
        self.stdout.write(f"Deleted {counted(len(guests), 'expired guest')}.")
