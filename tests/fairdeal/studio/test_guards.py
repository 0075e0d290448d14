import html
import io
import json
import socket
import zipfile
from pathlib import Path

import pytest

from fairdeal.cli import main
from fairdeal.studio import uploads
from simulator.runs.manifest import FORMAT
from simulator.runs.versions import versions
from tests.fairdeal.studio.visiting import GUARD, HOSTILE, PIG, mistakes_of, stranger, words_of


def received_run(name="gift", **manifest):
    folder = Path("runs", name)
    folder.mkdir(parents=True)
    (folder / "manifest.json").write_text(
        json.dumps({"format": FORMAT, "versions": versions(), "copies": {}, "options": {}, **manifest})
    )
    return folder


@pytest.mark.parametrize(
    "address", ["/", "/?token=guess", "/?token=é", "/static/studio.css", "/runs", "/none"]
)
def test_without_the_token_every_address_says_what_to_do(scratch, address):
    response = stranger().get(address)
    assert response.status_code == 403
    assert "Open the whole address that simulate studio printed" in words_of(response)
    assert GUARD.token not in response.text and "Set-Cookie" not in response.headers


def test_the_token_is_kept_in_a_cookie_that_scripts_cannot_read(scratch):
    visitor = stranger()
    first = visitor.get(f"/?token={GUARD.token}")
    assert first.status_code == 200 and "HttpOnly" in first.headers["Set-Cookie"]
    assert visitor.get("/runs").status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "studio.example:8123"},
        {"Host": "127.0.0.1:8124"},
        {"Origin": "http://studio.example"},
        {"Origin": "http://127.0.0.1:8124"},
        {"Origin": "null"},
    ],
)
def test_another_host_or_origin_is_refused_even_with_the_token(studio, headers):
    folder = received_run()
    assert studio.post(f"/runs/gift/delete?token={GUARD.token}", headers=headers).status_code == 403
    assert folder.exists()
    assert studio.post("/runs/gift/delete", headers={"Origin": "http://127.0.0.1:8123"}).status_code == 303
    assert not folder.exists()


def test_nothing_outside_the_runs_folder_is_served(studio, scratch):
    (scratch / "diary.csv").write_text("letter\nprivate")
    folder = received_run()
    (folder / "report.html").write_text("<script>alert(1)</script>")
    (folder / "link.csv").symlink_to(scratch / "diary.csv")
    (folder / "up").symlink_to(scratch)
    for name in ("../../diary.csv", "..%2F..%2Fdiary.csv", "link.csv", "up/diary.csv", "%00"):
        assert studio.get(f"/runs/gift/files/{name}").status_code == 404
    assert studio.get("/deck?name=../../../../diary.csv").status_code == 404
    assert (
        "not on the list" in mistakes_of(studio.send("/ask/compare", {"set.deck": "diary.csv"}))["set.deck"]
    )
    archive = zipfile.ZipFile(io.BytesIO(studio.get("/runs/gift/download").data))
    assert archive.namelist() == ["gift/manifest.json", "gift/report.html"]
    assert studio.get("/runs/gift/files/report.html").headers["Content-Security-Policy"].startswith("sandbox")


def test_python_is_never_uploaded_and_runs_only_once_it_is_picked(studio, scratch):
    code = f"open('ran', 'w').close()\n{PIG}"
    for kind in ("decks", "words"):
        assert "not a kind of file" in mistakes_of(studio.bring(kind, "pig.py", code.encode()))[kind]
    assert not list(scratch.rglob("*.py"))
    (scratch / "pig.py").write_text(code)
    (received_run() / "other.py").write_text(f"{code}# another")
    assert ">Pig</a>" in studio.get("/").text
    assert studio.get("/?game=runs/gift/other.py:Pig").status_code == 404
    assert "would run other.py" in words_of(studio.get("/runs/gift/game"))
    assert "trust" in mistakes_of(studio.send("/runs/gift/resume"))
    assert not (scratch / "ran").exists()


def test_an_upload_is_held_to_the_limit(studio, scratch, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_FILE_BYTES", 2**20)
    assert "is over 1 MB" in mistakes_of(studio.bring("words", "big.txt", b"cat\n" * (2**18 + 1)))["words"]
    monkeypatch.setitem(studio.application.config, "MAX_CONTENT_LENGTH", 1000)
    response = studio.bring("words", "big.txt", b"cat\n" * 1000)
    assert response.status_code == 413 and "too large" in words_of(response)
    assert not list(scratch.rglob("*.txt"))


def test_users_text_stays_text(studio):
    received_run(options={"rule": {HOSTILE: True}}, verdict=[HOSTILE])
    quoted = HOSTILE.replace('"', '""')
    pages = [
        studio.get("/runs"),
        studio.get("/runs/gift"),
        studio.bring(
            "decks", "deck.csv", f'letter,color,category\na,"{quoted}","{quoted}"\nb,red,x'.encode()
        ),
        studio.send("/ask/compare", {"games": HOSTILE, "title": HOSTILE}),
    ]
    for page in pages:
        assert "<img src=x" not in page.text and HOSTILE in html.unescape(page.text)


@pytest.mark.parametrize(
    "manifest", ["[]", "{", '{"options": {"study": [], "bots": 3, "set": 1}, "verdict": 4}']
)
def test_a_damaged_folder_does_not_spoil_the_list(studio, manifest):
    received_run("sound", verdict=["All is well."])
    (received_run() / "manifest.json").write_text(manifest)
    assert "All is well." in words_of(studio.get("/runs"))


@pytest.mark.parametrize("manifest", ['{"name": "My app", "icons": []}', '{"format": 2, "options": {}}'])
def test_another_programs_folder_is_neither_listed_nor_deleted(studio, manifest):
    (received_run("app") / "manifest.json").write_text(manifest)
    assert "Nothing yet" in words_of(studio.get("/runs"))
    assert studio.post("/runs/app/delete").status_code == 404 and Path("runs/app/manifest.json").exists()


def test_a_port_that_is_taken_is_bad_input(scratch, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["studio", "--no-browser", "--port", str(taken.getsockname()[1])]) == 2
    assert "is taken" in capsys.readouterr().err
