"""How phones at the table find this machine."""

import io
import socket
import sys
from contextlib import suppress

import segno


def lan_address() -> str | None:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        # Sends nothing. It only asks the system which of its addresses leads out.
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    # A hotspot may have no route to the internet.
    with suppress(OSError):
        _, _, addresses = socket.gethostbyname_ex(socket.gethostname())
        return next((address for address in addresses if not address.startswith("127.")), None)
    return None


def qr_code(url: str) -> str:
    """White on black whatever the terminal's colours, since some cameras can't read it reversed."""
    drawn = io.StringIO()
    segno.make_qr(url).terminal(drawn, border=2, compact=True)
    return "\n".join(f"\033[97;40m{line}\033[0m" for line in drawn.getvalue().splitlines())


def print_lan_url(url: str) -> None:
    print(f"Phones on this network can open {url}\nUse that address yourself, so that the links you share work.")
    code = qr_code(url)
    # Piped output on Windows has an encoding without block characters.
    with suppress(UnicodeEncodeError):
        code.encode(sys.stdout.encoding or "utf-8")
        print(code)
