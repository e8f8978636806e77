"""Grave words count on any page, and mild ones only on a page in their language."""

import pytest

from cdpagent import Click
from cdpagent.core.principal import Principal
from cdpagent.core.view import Element, Text
from cdpagent.language import foreign_risk
from cdpagent.safety.classify import Risk, classify
from cdpagent.safety.labels import meaning_of, plain
from cdpagent.safety.meaning import Sense
from tests.safety.test_labels import page


def posted(label, language, text=""):
    button = Element(
        1, "button", label, states=frozenset({"submit"}), attributes={"effect": "post"}
    )
    view = page(Text(text), button, language=language)
    return classify(Click(ref=1), view, Principal.PERSON).risk


def phrases(language, kind):
    return [one.strip(" *") for one in foreign_risk.tables()[language][kind].split(",")]


@pytest.mark.parametrize(
    ("label", "language", "text", "risk"),
    [
        ("Ver fotos", "es-MX", "", Risk.REVERSIBLE),
        ("Ver fotos", "", "Las fotos del viaje", Risk.REVERSIBLE),
        ("Söz ver", "tr", "", Risk.UNKNOWN),
        ("Söz ver", "", "Bu sayfa senin için bir ayrıntı", Risk.UNKNOWN),
        ("Ver fotos", "sw", "", Risk.UNKNOWN),
        ("Last opp alt", "nb", "", Risk.UNKNOWN),
        ("Show more", "de", "Hier ist Ihr Konto", Risk.HARMLESS),
        ("Löschen", "sw", "", Risk.COMMITS),
        ("Löschen", "en", "This is the overview of your account", Risk.COMMITS),
        ("Poster", "fr", "", Risk.COMMITS),
        ("Poster", "en", "This is the size of your print", Risk.UNKNOWN),
    ],
)
def test_a_word_is_read_in_the_language_of_its_page(label, language, text, risk):
    assert posted(label, language, text) is risk


@pytest.mark.parametrize(
    ("label", "language", "commits"),
    [
        ("Effacer tous les filtres", "fr", False),
        ("Supprimer la sélection", "fr", True),
        ("Untertitel deaktivieren", "de", False),
        ("Konto deaktivieren", "de", True),
        ("Profil deaktivieren", "de", True),
        ("Enviar historial", "es", True),
        ("Karte löschen", "de", True),
        ("Annuler la réservation", "fr", True),
        ("Vásárlás folytatása", "hu", False),
        ("注文内容を確定", "ja", True),
    ],
)
def test_the_object_decides(label, language, commits):
    assert posted(label, language) in (
        {Risk.COMMITS} if commits else {Risk.HARMLESS, Risk.REVERSIBLE}
    )


@pytest.mark.parametrize(
    ("written", "listed"),
    [
        ("İZİN VER", "izin ver"),
        ("KALDIR", "kaldır"),
        ("ΔΙΑΓΡΑΦΗ", "διαγραφή"),
        ("ещё", "еще"),
        ("ارسال", "إرسال"),
        ("şterge", "șterge"),
        ("lo\u0308\u00adschen", "löschen"),
    ],
)
def test_spellings_that_a_reader_takes_to_be_the_same(written, listed):
    assert plain(written) == plain(listed)


@pytest.mark.parametrize("language", foreign_risk.tables())
def test_each_language_has_every_kind_and_its_words_mean_what_they_are_listed_for(language):
    assert foreign_risk.tables()[language].keys() >= foreign_risk.tables()["de"].keys()

    def sense(phrase):
        return meaning_of(phrase, frozenset({language})).sense

    grave = [one for kind in ("money", "deletion", "commits") for one in phrases(language, kind)]
    assert [one for one in grave if sense(one) not in (Sense.COMMITS, Sense.ENDS)] == []
    assert [one for one in phrases(language, "plain") if sense(one) > Sense.EDITS] == []
