"""The `shipyard` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

# Two, so that one person's search for a ship doesn't slow everyone's edits.
_DEFAULT_WORKERS = 1 if sys.platform == "win32" else 2


def _at_least_one(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="shipyard", description="Build starships for tabletop games.")
    parser.add_argument("--version", action="version", version=f"shipyard {version('shipyard')}")
    commands = parser.add_subparsers(dest="command", required=True)

    serve = commands.add_parser("serve", help="set up the database and serve the site")
    host_options = serve.add_mutually_exclusive_group()
    host_options.add_argument("--host", default="127.0.0.1", help="address to listen on (default: %(default)s)")
    host_options.add_argument(
        "--lan", action="store_true", help="let phones on this network in, and print a QR code for them"
    )
    serve.add_argument("--port", default=8000, type=int, help="port, or 0 for any free one (default: %(default)s)")
    serve.add_argument(
        "--workers", default=_DEFAULT_WORKERS, type=_at_least_one, help="processes to run (default: %(default)s)"
    )

    evaluate = commands.add_parser(
        "evaluate", help="price a ship file", epilog="Exit status: 0 legal, 1 illegal, 2 unreadable."
    )
    evaluate.add_argument("file", metavar="FILE", help="a ship file, or - for standard input")
    evaluate.add_argument("--house-rules", metavar="RULES", help="price the ship under this house rules file")
    evaluate.add_argument("--json", action="store_true", help="print the sheet as the API does")

    import_command = commands.add_parser("import", help="read D6 stat blocks, and print ship files as the API does")
    import_command.add_argument("file", metavar="FILE", help="a text file, or - for standard input")

    backup = commands.add_parser("backup", help="copy the whole site into one file, even while it is serving")
    backup.add_argument("file", metavar="FILE", nargs="?", help="a new file (default: in the data folder's backups/)")

    restore = commands.add_parser("restore", help="load a backup into this site's SQLite or PostgreSQL database")
    restore.add_argument("file", metavar="FILE")
    restore.add_argument("--replace", action="store_true", help="replace the site that is here, after backing it up")

    manage = commands.add_parser("manage", help="run a Django command, such as changepassword", add_help=False)
    manage.add_argument("arguments", nargs=argparse.REMAINDER)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(argv)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shipyard.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Piped output on Windows can't encode signs like ⅔, nor every name that a folder or a ship may have.
        sys.stdout.reconfigure(errors="replace")
    try:
        return _run(options)
    except KeyboardInterrupt:
        return 130


def _run(options: argparse.Namespace) -> int:
    # Imported late, so that each command loads only what it uses.
    if options.command == "evaluate":
        from shipyard.commands.evaluate import evaluate

        return evaluate(options.file, house_rules_path=options.house_rules, as_json=options.json)
    if options.command == "import":
        from shipyard.commands.import_text import import_file

        return import_file(options.file)
    if options.command == "serve":
        from shipyard.commands.serve import serve

        return serve(options.host, options.port, options.workers, lan=options.lan)
    if options.command in ("backup", "restore"):
        from shipyard.commands.backups import backup, restore

        return backup(options.file) if options.command == "backup" else restore(options.file, replace=options.replace)
    from shipyard.commands.manage import manage

    return manage(options.arguments)
