"""What differs on Windows, against stand-ins for its console, its pipes and its paths."""

import ctypes
import io
import sys
from types import SimpleNamespace

import pytest
from django.contrib.staticfiles.utils import matches_patterns
from granian import Granian

from shipyard.commands.lan import print_lan_url
from shipyard.commands.windows import on_console_interrupt
from shipyard.static_files import HashedStaticFiles

CTRL_C = 0
CTRL_BREAK = 1
LOG_OFF = 5


@pytest.mark.parametrize(("event", "stops"), [(CTRL_C, True), (CTRL_BREAK, True), (LOG_OFF, False)])
def test_a_console_interrupt_wakes_granian(monkeypatch, event, stops):
    server = Granian("shipyard.wsgi:application", log_enabled=False)
    handlers = []
    kernel32 = SimpleNamespace(SetConsoleCtrlHandler=lambda handler, add: add and handlers.append(handler))
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
        windows.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
        on_console_interrupt(server.signal_handler_interrupt)
    [handler] = handlers
    assert bool(handler(event)) == stops
    assert server.main_loop_interrupt.is_set() == stops


@pytest.mark.parametrize(("encoding", "has_code"), [("cp1252", False), ("utf-8", True)])
def test_the_lan_address_is_printed_with_a_qr_code_only_where_that_can_be_encoded(monkeypatch, encoding, has_code):
    pipe = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    monkeypatch.setattr(sys, "stdout", pipe)
    print_lan_url("http://192.168.1.20:8000/")
    pipe.seek(0)
    printed = pipe.read()
    assert "http://192.168.1.20:8000/" in printed
    assert ("█" in printed) == has_code


@pytest.mark.parametrize(
    ("path", "is_ours"), [("js/builder/main.js", True), (r"js\builder\main.js", True), (r"admin\js\core.js", False)]
)
def test_our_scripts_have_their_imports_hashed_with_either_kind_of_slash(path, is_ours):
    assert matches_patterns(path, [HashedStaticFiles.patterns[-1][0]]) == is_ours
