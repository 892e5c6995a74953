"""Ctrl+C on Windows, where no signal handler runs while Granian's main thread waits without a time-out."""

import ctypes
import sys
from collections.abc import Callable

_CTRL_C_EVENT = 0
_CTRL_BREAK_EVENT = 1
# Windows keeps only a pointer, so the callbacks must not be collected.
_handlers: list[object] = []


def on_console_interrupt(stop: Callable[[], None]) -> None:
    """Windows calls `stop` on a thread of its own. Elsewhere this does nothing."""

    def handle(event: int) -> bool:
        is_interrupt = event in (_CTRL_C_EVENT, _CTRL_BREAK_EVENT)
        if is_interrupt:
            stop()
        return is_interrupt

    if sys.platform == "win32":
        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle)
        _handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
