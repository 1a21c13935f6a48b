import os

import pytest

from fixui.tools.base.secrets import Redactor, redact, redactor_for
from fixui.tools.base.text import one_line
from tests.support.repos import write_files


def test_credentials_of_the_process_are_hidden(monkeypatch):
    monkeypatch.setenv("FIGMA_TOKEN", "my-figma-token")
    assert redact("sent my-figma-token and sk-ant-0123456789abcdefgh") == "sent [redacted] and [redacted]"


def test_env_values_are_hidden_in_every_spelling(tmp_path):
    lines = ['\ufeffGREETING="hello \\"you\\" there"', "export DB=postgres://me:hunter2@db/app", "not a line"]
    (tmp_path / ".env.local").write_bytes("\r\n".join(lines).encode())
    hide = Redactor(tmp_path)
    data = {"a": ['hello "you" there', 'hello \\"you\\" there', "hello%20%22you%22%20there", "hunter2"], "b": 3}
    assert hide.data(data) == {"a": ["[redacted]"] * 4, "b": 3}


def test_plain_settings_and_templates_leave_source_alone(tmp_path):
    (tmp_path / ".env").write_text("MODE=production\nPORT=3000\nDEBUG=true\nPASSWORD=test\n")
    (tmp_path / ".env.example").write_text("TITLE=Pricing plans\n")
    text = "Pricing plans in production: 3000 testimonials, true"
    assert Redactor(tmp_path)(text) == text


def test_an_env_file_that_is_added_or_edited_later_is_known_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr("fixui.tools.base.files.SETTLED_NANOSECONDS", 0)
    write_files(tmp_path, {"server/main.js": ""})
    os.utime(tmp_path / "server", (0, 0))
    for secret in ("hunter2-first", "hunter2-second"):
        assert Redactor(tmp_path)(secret) == secret
        (tmp_path / "server/.env").write_text(f"KEY={secret}")
        assert Redactor(tmp_path)(secret) == "[redacted]"


def test_a_password_in_an_address_is_hidden():
    assert redact("at http://me:pw@localhost:3000/a@2x.png") == "at http://me:[redacted]@localhost:3000/a@2x.png"
    fonts = "https://fonts.example/css?family=Inter:wght@400"
    assert redact(fonts) == fonts


def test_line_numbers_survive_a_hidden_key():
    text = "a\n-----BEGIN PRIVATE KEY-----\nabc\n-----END PRIVATE KEY-----\nb"
    assert redact(text) == "a\n[redacted]\n\n\nb"


SECRET = "hunter2-Zx81"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("server/.env", f"DB={SECRET}".encode()),
        ("apps/api/.vercel/.env.production.local", f"DB='{SECRET}'".encode()),
        (".env.local", f"DB={SECRET}\r\n".encode("utf-16")),
        (".env", f"DB={SECRET}\r\n".encode("utf-16-le")),
        (".env", f"# Größe\rA=1\rDB = {SECRET}  # mine\r".encode("cp1252")),
        (".env", f"DB={SECRET}#comment".encode()),
        (".env", f"DB=`{SECRET}`".encode()),
        (".env", f'A="unclosed\nDB: {SECRET}\nB="x"'.encode()),
        (".env", f'DB="first line\n{SECRET}"'.encode()),
        (".envrc", f'declare -x A=1; export DB="{SECRET}"'.encode()),
        ("docker/db.env", f"DB={SECRET}".encode()),
        (".npmrc", f"//registry.example/:_authToken={SECRET}".encode()),
        ("config/secrets.json", f'{{"db": {{"user": "me", "password": "{SECRET}"}}}}'.encode()),
    ],
)
def test_values_are_hidden_wherever_and_however_the_file_was_saved(tmp_path, name, content):
    write_files(tmp_path, {".git/HEAD": "", "web/index.html": "", name: content})
    assert redactor_for(tmp_path / "web")(f"login failed: {SECRET}.") == "login failed: [redacted]."


def test_a_value_is_hidden_however_it_is_printed(tmp_path):
    (tmp_path / ".env").write_bytes("A=a <long> pass phrase\nB=pässword-1\n".encode("cp1252"))
    printed = ["a &lt;long&gt; pass phrase", "a <long>  pass phrase", "pässword-1", "\0".join("a <long> pass phrase")]
    assert Redactor(tmp_path).data(printed) == ["[redacted]"] * 4


def test_a_key_is_known_by_its_name_and_a_design_token_is_not_one():
    assert (
        redact('apiKey: "9f3b1c7a4d02b6e8aa"; password = "hunter22"') == 'apiKey: "[redacted]"; password = "[redacted]"'
    )
    source = (
        'token: "colorNeutralBackground100", key="9f3b1c7a4d02b6e8aa", password: "Password", STORAGE_KEY = "app-v2"'
    )
    assert redact(source) == source


def test_a_value_is_hidden_where_a_message_cuts_it_short(tmp_path):
    (tmp_path / ".env").write_text("A=abcdefgh-0123456789-xyz")
    assert Redactor(tmp_path)(one_line("text is abcdefgh-0123456789-xyz", 24)) == "text is [redacted]…"
