"""Who reads which language."""

import pytest

from bot.sentences import Sentence
from bot.store import people
from bot.ui.words import words_for
from tests.support.club import seen, text
from tests.support.languages import set_locales, set_server_locale


async def test_a_game_between_readers_of_two_languages_in_a_server_of_a_third(club):
    set_locales(club, {club.ann: "es-419", club.bob: "pt-BR"})
    await club.start()
    await club.restart()
    await club.move("stand")
    assert "El triunfo es" in seen(club.hand(club.ann))
    assert "O trunfo é" in seen(club.hand(club.bob))
    assert "Trumps are" in seen(club.table())
    refused = club.said(await club.slash(club.ann, "play", card="10p"))
    assert refused == "Eso puede ser `10♠` o `10♣`. Escribe el palo completo."

    card = club.live().view(club.to_move().id).legal[0]
    suit = {"S": "espadas", "H": "corazones", "D": "ouros", "C": "treboles"}[card.suit]
    await club.slash(club.to_move(), "play", card=f"{card.face} de {suit}")
    assert club.live().view().trick.cards == (card,)
    await club.finish()
    assert "para la clasificación" in text(club.dms(club.ann)[-1])
    assert "para o ranking" in text(club.dms(club.bob)[-1])
    assert "Bob wins" in text(club.table())


async def test_a_locale_is_written_only_when_it_changes_and_is_erased(club, monkeypatch):
    writes, prefer = [], people.prefer
    monkeypatch.setattr(people, "prefer", lambda *args, **new: writes.append(new) or prefer(*args, **new))
    set_locales(club, locales := {})
    for locales[club.ann] in ("ja", "es-ES", "es-ES", "es-419", "pt-BR"):
        page = club.answer(await club.slash(club.ann, "privacy"))
    assert writes == [{"locale": "es"}, {"locale": "pt_BR"}]
    await club.click(club.ann, page, "af:erase-confirmed")
    assert club.sql("SELECT * FROM people") == []
    await club.slash(club.ann, "privacy")
    assert club.sql("SELECT locale FROM people") == [("pt_BR",)]


async def test_a_preference_overrides_the_locale_at_once(club):
    set_locales(club, {club.ann: "es-ES"})
    await club.start()
    page = club.answer(await club.slash(club.ann, "preferences"))
    for choice, title, hand in (("pt_BR", "Suas pref", "O trunfo"), ("auto", "Tus pref", "El triunfo")):
        await club.click(club.ann, page, "af:language", [choice])
        assert title in text(page)
        assert hand in seen(club.hand(club.ann))
        assert title in club.said(await club.slash(club.ann, "preferences"))
    assert "Ese botón es antiguo" in club.said(await club.click(club.ann, page, "af:language", ["../es"]))


async def test_public_messages_follow_the_servers_locale_until_a_language_is_chosen(club):
    await club.slash(club.mod, "fives-admin club")
    await club.slash(club.ann, "new")
    panel = club.public()[0]
    await set_server_locale(club, "pt-BR")
    assert ("Clube de" in text(panel), "Fecha" in text(club.table())) == (True, True)
    settings = club.answer(await club.slash(club.mod, "fives-admin settings"))
    await club.click(club.mod, settings, "af:set-language", ["es"])
    assert ("Club de" in text(panel), "This server's" in text(settings)) == (True, True)
    await club.restart()
    await club.click(club.bob, club.table(), "Unirse")
    assert "Se cierra" in text(club.table())


async def test_a_member_cannot_pass_for_the_reader_in_the_readers_language(club):
    set_locales(club, {club.ann: "es-ES"})
    await club.start(club.ann, club.member("Tú"))
    assert "Tú (@" in seen(club.hand(club.ann)).replace("\u200b", "")


def fields(command):
    yield command
    for child in (*command.get("options", ()), *command.get("choices", ())):
        yield from fields(child)


async def test_descriptions_and_choices_are_translated_within_limits_and_names_are_not(club):
    for command in club.backend.commands[None].values():
        size = 0
        for field in fields(command):
            key = "name" if "value" in field else "description"
            translated = field.get(f"{key}_localizations", {})
            for code in ("es-ES", "es-419", "pt-BR"):
                assert translated.get(code, field[key]) == words_for(code)(Sentence(field[key]))
            assert field[key] not in translated.values()
            assert "value" in field or not field.get("name_localizations")
            longest = max(map(len, [field[key], *translated.values()]))
            assert longest <= 100, translated
            size += len(field["name"]) + len(str(field.get("value", ""))) + longest
        assert size <= 8000


@pytest.mark.parametrize("changed", [False, True])
async def test_commands_are_registered_again_only_if_a_translation_has_changed(
    club, monkeypatch, translated_commands, changed
):
    if changed:
        monkeypatch.setitem(words_for("es-ES").catalogue._catalog, "live", "en directo")
    translated_commands.clear()
    before = len(club.env.http_requests)
    await club.restart()
    translated_commands.clear()
    requests = [each for each in club.env.http_requests[before:] if each.path.endswith("/commands")]
    assert [each.method for each in requests] == ["GET", "PUT"][: 1 + changed]
    assert requests[0].params == {"with_localizations": "true"}  # Without it, Discord leaves them out.
