import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from zipfile import ZipFile

import pytest

from spacy_hudep.corpora import download

CONTENTS = {"a.txt": b"alma", "data/b.txt": b"barack"}


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if not self.path.startswith("/cut/"):
            return super().do_GET()
        self.send_response(200)
        self.send_header("Content-Length", "100")
        self.end_headers()
        self.wfile.write(b"al")


@pytest.fixture
def mirror(tmp_path):
    for path, content in CONTENTS.items():
        file = tmp_path / "my mirror" / "fruit" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    return tmp_path / "my mirror"


@pytest.fixture(autouse=True)
def server(mirror, monkeypatch):
    """Serves the mirror, and stands in for GitHub."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=mirror)) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,)).start()
        url = f"http://127.0.0.1:{httpd.server_port}"
        monkeypatch.setattr(download, "FILES_URL", url + "/fruit")
        monkeypatch.setattr(download, "ARCHIVE_URL", url + "/{commit}.zip")
        yield url
        httpd.shutdown()


@pytest.fixture
def run(tmp_path):
    entry = {"repository": "farm/fruit", "commit": "c0ffee", "sha256": download.checksum(CONTENTS)}
    manifest = tmp_path / "corpora.json"
    manifest.write_text(json.dumps([{**entry, "files": {"": "a.txt", "data/": "b.txt"}}]))
    return lambda mirror: download.main(tmp_path / "out", str(mirror), manifest)


def downloaded(tmp_path):
    root = tmp_path / "out" / "fruit"
    return {file.relative_to(root).as_posix(): file.read_bytes() for file in root.rglob("*.*")}


@pytest.mark.parametrize("route", ["folder", "url", "upstream"])
def test_every_route_gives_the_files(run, mirror, server, tmp_path, route):
    run({"folder": mirror, "url": server + "/", "upstream": ""}[route])
    assert downloaded(tmp_path) == CONTENTS


def test_a_large_corpus_comes_from_the_commits_archive(run, mirror, tmp_path, monkeypatch):
    monkeypatch.setattr(download, "MOST_SINGLE_FILES", 1)
    (mirror / "c0ffee.zip").write_text("<html>Too many requests</html>")
    with pytest.raises(SystemExit, match="not the expected archive"):
        run("")
    with ZipFile(mirror / "c0ffee.zip", "w") as archive:
        for path, content in {**CONTENTS, "other.pdf": b""}.items():
            archive.writestr(f"fruit-c0ffee/{path}", content)
    run("")
    assert downloaded(tmp_path) == CONTENTS


def test_a_wrong_checksum_fails_and_writes_nothing(run, mirror, tmp_path):
    (mirror / "fruit/data/b.txt").write_bytes(b"birs")
    with pytest.raises(SystemExit, match="fruit: wrong checksum"):
        run(mirror)
    assert not downloaded(tmp_path)


@pytest.mark.parametrize("folder", ["missing", "cut"])
def test_a_failed_transfer_fails_and_writes_nothing(run, server, tmp_path, folder):
    with pytest.raises(SystemExit, match=f"could not fetch {server}/{folder}/fruit/a.txt"):
        run(f"{server}/{folder}")
    assert not downloaded(tmp_path)


def test_an_intact_corpus_is_kept_and_a_damaged_one_replaced(run, mirror, tmp_path):
    run(mirror)
    run(tmp_path / "nowhere")
    (tmp_path / "out/fruit/a.txt").write_bytes(b"al")
    run(mirror)
    assert downloaded(tmp_path) == CONTENTS


def test_the_manifest_pins_whole_commits():
    entries = json.loads((Path(__file__).parents[2] / "data/corpora.json").read_bytes())
    sources = [download.Source(**entry) for entry in entries]
    assert {(len(source.commit), len(source.sha256)) for source in sources} == {(40, 64)}
