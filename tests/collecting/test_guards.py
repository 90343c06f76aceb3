"""Real requests, to servers of the test's own on loopback."""

import gzip
import socket
import ssl
import subprocess
import tempfile
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from scrapers.guard import is_private
from scrapers.messages import Crawl, Ended, Result
from scrapers.policy import MAX_REPLY_BYTES, Policy
from scrapers.process import run_crawls
from startup_assets.demo.server import Reply, serve


def outcomes(policy, spider, tasks, **options):
    crawl = Crawl("test", f"tests.collecting.spiders:{spider}", tasks, **options)
    return {tasks[each.position]: each for each in run_crawls([crawl], policy) if isinstance(each, Result)}


@pytest.mark.parametrize(
    "host",
    [
        *("127.0.0.1", "10.1.2.3", "192.168.0.1", "169.254.1.1", "100.64.0.1", "0.0.0.0", "224.0.0.1", "localhost."),
        *("a.localhost", "2130706433", "0x7f.1", "::1", "fe80::1", "fd00::1", "::ffff:10.0.0.1", "64:ff9b::a00:1"),
    ],
)
def test_private_hosts_are_known_in_any_spelling(host):
    assert is_private(host)


def test_public_hosts_are_not_private():
    assert not any(map(is_private, ["zelvora.com", "localhost.zelvora.com", "11.0.0.1", "2a00::1"]))


def test_private_hosts_are_refused_directly_by_dns_and_by_redirect(monkeypatch, tmp_path):
    monkeypatch.setenv("no_proxy", "*")
    reached = []
    (tmp_path / "note").write_text("private")
    with (
        serve(lambda asked: reached.append(asked) or Reply()) as private,
        serve(lambda asked: Reply("trusted", int(asked.query["status"]), headers={"Location": private})) as trusted,
    ):
        by_name = private.replace("127.0.0.1", "intranet.example")
        refused = [private, by_name, f"{trusted}/?status=302", (tmp_path / "note").as_uri(), "data:,text"]
        results = outcomes(
            Policy(delay_seconds=0), "WithStubbedDns", [*refused, f"{trusted}/?status=200"], trusted_urls=(trusted,)
        )
    assert [result.status for result in results.values()] == ["refused"] * len(refused) + ["ok"]
    assert reached == []


class Ipv6Server(HTTPServer):
    address_family = socket.AF_INET6

    def server_bind(self):
        self.socket.bind(self.server_address)  # HTTPServer would also look its name up


@pytest.mark.parametrize(("allowed", "status"), [(True, "ok"), (False, "refused")])
def test_a_host_with_only_ipv6_is_reached_and_guarded(monkeypatch, allowed, status):
    monkeypatch.setenv("no_proxy", "*")
    try:
        server = Ipv6Server(("::1", 0), BaseHTTPRequestHandler)
    except OSError:
        pytest.skip("this machine has no IPv6 loopback")
    with server:
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        urls = [f"http://{name}.example:{server.socket.getsockname()[1]}/" for name in ("modern", "nowhere")]
        results = outcomes(Policy(allow_private_hosts=allowed, delay_seconds=0), "WithOnlyIpv6", urls)
        server.shutdown()
    assert [results[url].status for url in urls] == [status, "unreachable"]


def test_a_running_crawl_has_no_files_that_a_kill_could_leave(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    crawl = Crawl("test", "tests.collecting.spiders:Fetching", ["give up"])
    assert {any(tmp_path.iterdir()) for _ in run_crawls([crawl], Policy())} == {False}


def test_behind_a_proxy_names_are_left_to_it_and_literal_addresses_still_refused(monkeypatch):
    with serve(lambda asked: Reply(f"proxied {asked.host}")) as proxy:
        monkeypatch.setenv("http_proxy", proxy)
        monkeypatch.setenv("no_proxy", "")
        named, literal = outcomes(Policy(), "WithStubbedDns", ["http://zelvora.example/", f"{proxy}/"]).values()
    assert named.records[0]["text"] == "proxied zelvora.example"
    assert literal.status == "refused"


@pytest.fixture(scope="module")
def self_signed(tmp_path_factory):
    pem = tmp_path_factory.mktemp("tls") / "server.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=127.0.0.1"
    subprocess.run([*request.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"https://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def awkward(self_signed):
    """One crawl of a server that misbehaves in a different way at each path."""
    hits = Counter()

    def answer(asked):
        hits[asked.path] += 1
        match asked.path:
            case "/robots.txt":
                return Reply("User-agent: Fundcast\nDisallow: /secret")
            case "/to-secret" | "/loop":
                return Reply(status=302, headers={"Location": "/loop" if asked.path == "/loop" else "/secret"})
            case "/huge":
                return Reply(b" " * (MAX_REPLY_BYTES + 1))
            case "/inflating":
                return Reply(gzip.compress(b" " * (MAX_REPLY_BYTES + 1)), headers={"Content-Encoding": "gzip"})
            case "/cut":
                return Reply("half", headers={"Content-Length": "100"})
            case "/busy" if hits[asked.path] == 1:
                return Reply(status=429, headers={"Retry-After": "1"})
            case "/closed":
                return Reply(status=429, headers={"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"})
        return Reply(asked.headers["user-agent"])

    paths = ["/", "/secret", "/to-secret", "/loop", "/huge", "/inflating", "/cut", "/busy", "/closed", "/after-closed"]
    with serve(answer) as server, serve(lambda asked: Reply(status=500)) as ailing:
        others = {"self-signed": self_signed, "ailing": f"{ailing}/"}
        tasks = {path: server + path for path in paths} | others
        policy = Policy(contact="me@fund.example", allow_private_hosts=True, delay_seconds=0)
        results = outcomes(policy, "Polite", list(tasks.values()))
    return {name: results[url] for name, url in tasks.items()}, hits


def test_each_fault_gets_its_status_and_stops_nothing(awkward):
    results, _ = awkward
    assert {name: result.status for name, result in results.items()} == {
        **dict.fromkeys(["/", "/busy"], "ok"),
        **dict.fromkeys(["/secret", "/to-secret"], "disallowed"),
        **dict.fromkeys(["/loop", "/cut"], "broken"),
        **dict.fromkeys(["/huge", "/inflating"], "too_large"),
        **dict.fromkeys(["/closed", "/after-closed"], "rate_limited"),
        "self-signed": "bad_certificate",
        "ailing": "http_error",
    }


def test_a_host_is_treated_politely(awkward):
    results, hits = awkward
    assert results["/"].records[0]["text"] == "Fundcast/0.1 (startup research; me@fund.example)"
    assert results["/busy"].records[0]["seconds"] >= 1
    assert [hits[path] for path in ("/robots.txt", "/secret", "/closed", "/after-closed")] == [1, 0, 1, 0]


def test_a_slow_host_times_out():
    with serve(lambda asked: time.sleep(1) or Reply()) as server:
        [result] = outcomes(
            Policy(stand_in=server, timeout_seconds=0.05), "Fetching", ["https://a.example/?key=k3y"]
        ).values()
    assert (result.status, result.note) == ("timeout", "a.example took too long")


def test_a_spider_that_cannot_be_loaded_is_an_error():
    [ended] = [each for each in run_crawls([Crawl("test", "tests.collecting.spiders:Absent", [1])], Policy()) if each]
    assert isinstance(ended, Ended)
    assert "Absent" in ended.error
