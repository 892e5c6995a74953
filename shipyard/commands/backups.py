"""shipyard backup and shipyard restore"""

from pathlib import Path

from shipyard.commands.site import on_the_site


@on_the_site
def backup(file: str | None) -> None:
    from shipyard.upkeep import backups

    backups.back_up(path := Path(file) if file else backups.dated_path("shipyard"))
    print(f"Backed up to {path}")


@on_the_site
def restore(file: str, *, replace: bool) -> None:
    from shipyard.upkeep import backups

    if before := backups.restore(Path(file), replace=replace):
        print(f"The site that was here is kept at {before}")
    print(f"Restored {file}. If the server is running, restart it.")
