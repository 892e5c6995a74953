"""shipyard backup and shipyard restore"""

from pathlib import Path

from shipyard.commands.django_setup import with_django


@with_django
def backup(file: str | None) -> None:
    from shipyard.maintenance import backups

    path = Path(file) if file else backups.dated_path("shipyard")
    backups.back_up(path)
    print(f"Backed up to {path}")


@with_django
def restore(file: str, *, replace: bool) -> None:
    from shipyard.maintenance import backups

    if before := backups.restore(Path(file), replace=replace):
        print(f"The site that was here is kept at {before}")
    print(f"Restored {file}. If the server is running, restart it.")
