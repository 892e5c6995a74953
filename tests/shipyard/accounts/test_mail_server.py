"""A reset link through a real SMTP server on this machine, with TLS and sign-in, as SHIPYARD_EMAIL_URL sets it up."""

import re
import runpy
import socket
import ssl
from email import message_from_bytes, policy
from urllib.parse import quote

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

import shipyard.settings
from shipyard.accounts.models import User

USER = "ships@example.com"
PASSWORD = "$p%41ss/w?rd#@[1] +"
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH while not requiring TLS")


class Inbox:
    def __init__(self):
        self.envelopes = []

    async def handle_DATA(self, server, session, envelope):
        if not session.authenticated:
            return "530 Sign in first"
        self.envelopes.append(envelope)
        return "250 OK"


def authenticate(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login.decode(), given.password.decode()) == (USER, PASSWORD), handled=False)


@pytest.fixture
def authority(tmp_path, monkeypatch):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    return authority


@pytest.fixture(params=["smtp+tls", "smtp+ssl"])
def ask_for_link(request, client, settings, monkeypatch, hera):
    """Gives the envelopes that the server took."""
    User.objects.update(email="hera@example.com")

    def ask(certified_by, password):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        certified_by.issue_cert("127.0.0.1").configure_cert(context)
        if request.param == "smtp+tls":
            security = {"tls_context": context, "require_starttls": True}
        else:
            # aiosmtpd counts only STARTTLS as TLS.
            security = {"ssl_context": context, "auth_require_tls": False}
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        login = f"{quote(USER, safe='')}:{quote(password, safe='')}"
        monkeypatch.setenv("SHIPYARD_EMAIL_URL", f"{request.param}://{login}@127.0.0.1:{port}")
        for name, value in runpy.run_path(shipyard.settings.__file__).items():
            if "MAIL" in name:
                setattr(settings, name, value)
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        inbox = Inbox()
        server = Controller(
            inbox, "127.0.0.1", port, ready_timeout=30, server_hostname="mail", authenticator=authenticate, **security
        )
        server.start()
        try:
            assert client.post("/account/forgot/", {"email": "hera@example.com"}).url == "/account/forgot/sent/"
        finally:
            server.stop()
        return inbox.envelopes

    return ask


def test_a_working_link_is_delivered(ask_for_link, authority, client):
    [envelope] = ask_for_link(authority, PASSWORD)
    assert (envelope.mail_from, envelope.rcpt_tos) == (USER, ["hera@example.com"])
    text = message_from_bytes(envelope.content, policy=policy.default).get_content()
    link = re.search(r"http://testserver(\S+)", text)[1]
    assert "Set a new password" in client.get(link, follow=True).text


def test_a_wrong_password_is_logged(ask_for_link, authority, caplog):
    assert ask_for_link(authority, "a guess") == []
    assert "SMTPAuthenticationError" in caplog.text


def test_nothing_is_sent_to_a_server_whose_certificate_is_not_trusted(ask_for_link, authority, caplog):
    assert ask_for_link(trustme.CA(), PASSWORD) == []
    assert "CERTIFICATE_VERIFY_FAILED" in caplog.text
