from pathlib import Path

import pytest

from bot.settings import NAMES, Settings, SettingsError, misspellings, read_env_file

EXAMPLE = Path(__file__).parents[2] / ".env.example"
TEXT = "# Zoë's bot\nDISCORD_TOKEN=abc.d$ef\nALLFIVES_DATABASE=données/a.db\nALLFIVES_COMPUTER_PAUSE=0.5\n"
MEANT = Settings(token="abc.d$ef", database=Path("données/a.db"), computer_pause=0.5)


def loaded(tmp_path, data):
    (tmp_path / ".env").write_bytes(data)
    return Settings.from_env(read_env_file(tmp_path / ".env"))


def test_the_example_lists_every_setting_at_its_default():
    found = read_env_file(EXAMPLE)
    assert (tuple(found), Settings.from_env(found)) == (NAMES, Settings())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_env_is_read_as_utf_8_with_or_without_a_mark(tmp_path, encoding, newline):
    assert loaded(tmp_path, TEXT.replace("\n", newline).encode(encoding)) == MEANT


NOT_UTF_8 = {
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 with no mark": "ALLFIVES_BACKUPS=3".encode("utf-16-le"),
    "Windows-1252": TEXT.encode("cp1252"),
    "a line appended by PowerShell": TEXT.encode() + "ALLFIVES_BACKUPS=3\r\n".encode("utf-16-le"),
}


@pytest.mark.parametrize("data", NOT_UTF_8.values(), ids=NOT_UTF_8)
def test_env_in_another_encoding_is_refused(tmp_path, data):
    with pytest.raises(SettingsError, match="is not UTF-8"):
        loaded(tmp_path, data)


def test_env_over_64_kb_is_refused(tmp_path):
    assert loaded(tmp_path, TEXT.encode().ljust(64_000)) == MEANT
    with pytest.raises(SettingsError, match="over 64 kB"):
        loaded(tmp_path, TEXT.encode().ljust(64_001))


@pytest.mark.parametrize("form", ['{}="{}"', "{} = '{}' ", "export {}={}  # note", "{}=“{}”", '{}=" {} "'])
def test_quotes_and_spaces_are_not_part_of_a_value(tmp_path, form):
    lines = [form.format(*line.split("=")) for line in TEXT.splitlines()[1:]]
    assert loaded(tmp_path, "\n".join(lines).encode()) == MEANT


@pytest.mark.parametrize("path", [r"C:\new\table.db", r"\\host\Share\x.db", r"C:\Club #1\x.db", r"D:\X.db"])
@pytest.mark.parametrize("quote", ["", "'", '"'])
def test_a_windows_path_stays_whole_or_is_refused(tmp_path, path, quote):
    data = f"ALLFIVES_DATABASE={quote}{path}{quote}".encode()
    lossy = {("", "C:\\C"), ('"', "C:\\n"), ('"', "\\\\ho"), ("'", "\\\\ho")}
    if (quote, path[:4]) in lossy:
        with pytest.raises(SettingsError, match=r"Line 1 of .* backslash"):
            loaded(tmp_path, data)
    else:
        assert str(loaded(tmp_path, data).database) == path


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ALLFIVES_COMPUTER_PAUSE", "soon"),
        ("ALLFIVES_COMPUTER_PAUSE", "-1"),
        ("ALLFIVES_COMPUTER_PAUSE", "nan"),
        ("ALLFIVES_REQUESTS_PER_SECOND", "1,200"),
        ("ALLFIVES_LOG_LEVEL", "loud"),
        ("ALLFIVES_TIMEZONE", "America"),
        ("ALLFIVES_BACKUPS", "1.5"),
        ("ALLFIVES_DATABASE", "a\0b"),
        ("ALLFIVES_STAND_IN", "http://example.invalid:80"),
        ("DISCORD_TOKEN", "two words"),
    ],
)
def test_a_bad_value_names_its_setting_and_is_not_repeated(name, value):
    with pytest.raises(SettingsError, match=name) as caught:
        Settings.from_env({name: value})
    assert value not in str(caught.value)


@pytest.mark.parametrize("line", ["secret.token.alone", 'B="secret', "B secret=1", "=secret", 'B="a" secret'])
def test_a_line_that_is_no_setting_is_named_by_its_number(tmp_path, line):
    with pytest.raises(SettingsError, match="Line 4 of") as caught:
        loaded(tmp_path, f'A="one\r\ntwo"\r\n\r\n{line}\r\nC="3"'.encode())
    assert "secret" not in str(caught.value)


def test_another_programs_value_may_run_over_several_lines(tmp_path):
    assert loaded(tmp_path, f'{TEXT}KEY="one\nDISCORD_TOKEN=two\nthree"'.encode()) == MEANT


@pytest.mark.parametrize("data", [b"", b"\n", b"  # nothing yet\n"])
def test_a_file_with_no_settings_gives_the_defaults(tmp_path, data):
    assert loaded(tmp_path, data) == Settings()


def test_a_decimal_comma_is_read():
    assert Settings.from_env({"ALLFIVES_COMPUTER_PAUSE": "0,25"}).computer_pause == 0.25


def test_a_misspelt_setting_is_pointed_out():
    (warning,) = misspellings({"ALLFIVES_DATABSE": "a", "PATH": "b", "DISCORD_TOKEN": "c"})
    assert "Did you mean ALLFIVES_DATABASE" in warning


def test_the_token_is_not_in_the_settings_repr():
    assert "abc" not in repr(MEANT)
