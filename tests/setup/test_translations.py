import gettext

import pytest

from scripts import translations
from tests.support.site import CHECKOUT


@pytest.mark.slow
@pytest.mark.parametrize("domain", translations.SOURCES)
@pytest.mark.parametrize("language", translations.PLURAL_FORMS)
def test_everything_is_translated_and_compiled(language, domain):
    assert list(translations.problems(CHECKOUT, language, domain)) == []


def test_every_language_on_offer_has_catalogs(settings):
    assert set(dict(settings.LANGUAGES)) == {"en", *translations.PLURAL_FORMS}


def write(root, name, text):
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_text(text, encoding="utf-8")


def test_messages_are_found_in_python_templates_and_javascript(tmp_path):
    write(tmp_path, "games/a.py", 'N_("Marked"); pgettext_lazy("verb", "Deal"); _("Plain")')
    write(
        tmp_path,
        "templates/a.html",
        """<p>
              {% translate "It's 100%" %}
            {% blocktranslate trimmed count n=cards %}
              {{ n }} card
            {% plural %}
              {{ n }} cards
            {% endblocktranslate %}
          {% include "b.html" with label=_("Passed on") %}""",
    )
    write(
        tmp_path,
        "static/js/a.js",
        'say(`${gettext("Inside")}!`, pgettext("noun", "Draw"), ngettext("One", "Many", n));',
    )

    def found(domain):
        return {(m.context, m.id) for m in translations.extract_messages(tmp_path, domain) if m.id}

    assert found("django") == {
        (None, "Marked"),
        ("verb", "Deal"),
        (None, "Plain"),
        (None, "It's 100%%"),
        (None, ("%(n)s card", "%(n)s cards")),
        (None, "Passed on"),
    }
    assert found("djangojs") == {(None, "Inside"), ("noun", "Draw"), (None, ("One", "Many"))}


@pytest.fixture
def project(tmp_path):
    """A source tree with one message, translated and compiled."""
    write(tmp_path, "games/a.py", 'ngettext("A point", "%(n)s points", n)')
    translations.update(tmp_path, "lv", "django")
    for index, word in enumerate(["punkts", "punkti", "punktu"]):
        edit(tmp_path, f'msgstr[{index}] ""', f'msgstr[{index}] "%(n)s {word}"')
    translations.update(tmp_path, "lv", "django")
    return tmp_path


def edit(root, old, new):
    path = translations.po_path(root, "lv", "django")
    path.write_text(path.read_text().replace(old, new))


def faults(root):
    return [problem.partition(":")[0] for problem in translations.problems(root, "lv", "django")]


def test_a_finished_catalog_passes_and_counts_in_latvian(project):
    assert faults(project) == []
    latvian = gettext.translation("django", project / "ginrummy" / "locale", ["lv"])
    forms = [latvian.ngettext("A point", "", n) % {"n": n} for n in (0, 1, 11, 21)]
    assert forms == ["0 punktu", "1 punkts", "11 punkti", "21 punkts"]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("%(n)s punktu", "", "untranslated"),
        ("#, python-format", "#, fuzzy, python-format", "fuzzy"),
        ("%(n)s punkts", "Viens punkts", "placeholders differ"),
        ("%(n)s punkti", "%(m)s punkti", "placeholders differ"),
        ("%(n)s punkti", "%(n) punkti", "placeholders differ"),
        ("%(n)s punkti", "%(n)s punkti, 100% droši", "placeholders differ"),
    ],
)
def test_a_bad_translation_is_caught(project, old, new, fault):
    edit(project, old, new)
    translations.update(project, "lv", "django")
    assert faults(project) == [fault]


def test_a_new_message_is_caught(project):
    write(project, "templates/new.html", '{% translate "Knock" %}')
    assert faults(project) == ["untranslated"]


def test_an_edit_that_was_not_compiled_is_caught(project):
    edit(project, "punkti", "acis")
    assert faults(project) == ["stale"]
