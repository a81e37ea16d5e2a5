"""The server, over real sockets on loopback, on both Pythons."""

import gzip
import json
import re
import socket
import time
from contextlib import suppress
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from websockets.exceptions import ConnectionClosed, InvalidHandshake
from websockets.sync.client import connect

from pickpocket.party.server import LONGEST_REQUEST
from support.hosting import Table
from support.party import Listener

MOST_PAGE_BYTES = 30_000
PATIENCE_S = 60


@pytest.fixture(scope="module", params=["cpython", "micropython"])
def table(request):
    micropython = request.getfixturevalue("mp64") if request.param == "micropython" else None
    with Table(micropython=micropython) as table:
        table.place, table.key = urlsplit(table.address).netloc, urlsplit(table.address).fragment
        yield table
        assert "Scan to join" in table.do() and table.end() == 0


def dial(table, **options):
    return connect(f"ws://{table.place}/seat", proxy=None, open_timeout=PATIENCE_S, **options)


def listen(wire, until):
    phone = Listener()
    while not until(phone):
        if answer := phone.take(wire.recv(PATIENCE_S), time.monotonic() * 1000):
            wire.send(json.dumps(answer))
    return phone


def joined(table, wire, name):
    wire.send(json.dumps(["hello", table.key, "", name]))
    return listen(wire, lambda phone: phone.view or phone.bye)


def answer_to(table, *pieces):
    """All that comes back before the server hangs up."""
    host, port = table.place.split(":")
    got = b""
    with socket.create_connection((host, int(port)), PATIENCE_S) as wire, suppress(ConnectionError):
        for piece in pieces:
            wire.sendall(piece)
        while more := wire.recv(4096):
            got += more
    return got


def test_the_page_is_one_small_file_that_may_fetch_nothing(table):
    with build_opener(ProxyHandler({})).open(Request(table.address), timeout=PATIENCE_S) as got:
        packed, policy = got.read(), got.headers["Content-Security-Policy"]
    page = gzip.decompress(packed).decode()
    assert len(packed) + len(str(got.headers)) <= MOST_PAGE_BYTES and table.key not in page
    assert policy.startswith("default-src 'none'") and f"connect-src ws://{table.place};" in policy
    assert re.findall(r"(?:src|href)=\"(.*?)\"", page) == ["data:,"]


def test_a_phone_joins_from_our_page_and_from_no_other(table):
    with dial(table, origin=f"http://{table.place}") as wire:
        assert joined(table, wire, "Zoë").view["me"][0] == "Zoë"
    for origin in ("http://example.test", "http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidHandshake) as refusal:
            dial(table, origin=origin)
        assert "403" in str(refusal.value.__cause__ or refusal.value)


@pytest.mark.parametrize("path", ["/", "/seat"])
def test_another_sites_name_for_this_address_is_refused(table, path):
    asked = f"GET {path} HTTP/1.1\r\nHost: example.test\r\nOrigin: http://example.test\r\n\r\n"
    assert answer_to(table, asked.encode()).startswith(b"HTTP/1.0 403")


@pytest.mark.parametrize(
    "asked",
    [
        b"\x16\x03\x01\xff\xfe\r\n\r\n",
        b"GET /\r\n\r\n",
        b"GET /" + b"a" * 2 * LONGEST_REQUEST,
        b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * LONGEST_REQUEST,
        b"POST / HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 999999999\r\n\r\n",
        b"GET /party.sav HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n",
        b"GET /seat HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n",
    ],
    ids=["tls", "short", "long line", "many lines", "body", "a file", "no upgrade"],
)
def test_a_bad_request_is_hung_up_on_and_prints_nothing(table, asked, capfd):
    assert b" 200 " not in answer_to(table, asked)
    assert table.do().startswith("Scan to join") and capfd.readouterr().err == ""


@pytest.mark.parametrize("sent", ["x" * 100_000, b"\0", "nonsense", ["in ", "pieces"]], ids=type)
def test_a_bad_message_drops_that_phone_alone(table, sent, request):
    with dial(table) as good, dial(table) as bad:
        name = f"Good {id(request) % 10**6}"
        token = joined(table, good, name).view["token"]
        with pytest.raises(ConnectionClosed):
            bad.send(sent)
            listen(bad, lambda phone: False)
        good.send('["leave"]')
        assert token and listen(good, lambda phone: phone.bye).bye == "left"
