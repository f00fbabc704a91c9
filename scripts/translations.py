"""Extracts, merges, compiles and checks the translations, with Babel and without GNU gettext.

The compiled files are committed, so that a checkout, a wheel and a git URL all carry them.
"""

import gettext
import io
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog, Message, extract, mofile, pofile
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parents[1]

# The languages besides English. Each rule must be the one in Django's own catalog for it.
PLURAL_FORMS = {"lv": "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n != 0 ? 1 : 2);"}
SOURCES = {
    "django": ["games/**/*.py", "ginrummy/**/*.py", "templates/**/*.html", "templates/**/*.txt"],
    "djangojs": ["static/js/**/*.js"],
}
KEYWORDS = {
    **extract.DEFAULT_KEYWORDS,  # These include the engine's marker, N_.
    "gettext_noop": None,
    "gettext_lazy": None,
    "ngettext_lazy": extract.DEFAULT_KEYWORDS["ngettext"],
    "pgettext_lazy": extract.DEFAULT_KEYWORDS["pgettext"],
    "npgettext_lazy": extract.DEFAULT_KEYWORDS["npgettext"],
}
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sd%]?|\{\w*\}|</?\w+")
UNDATED = datetime(2000, 1, 1, tzinfo=UTC)  # Git knows the dates; here they would only conflict.


def extract_messages(root: Path, domain: str) -> Catalog:
    found = Catalog()
    for path in sorted(path for pattern in SOURCES[domain] for path in root.glob(pattern)):
        source = path.read_text(encoding="utf-8")
        if path.suffix not in {".py", ".js"}:
            # Django turns a template into calls to gettext, indented in no way that Python allows.
            source = re.sub(r"(?m)^[ \t]+", "", templatize(source, origin=str(path)))
        for _, text, comments, context in extract.extract(
            "javascript" if path.suffix == ".js" else "python",
            io.BytesIO(source.encode()),
            keywords=KEYWORDS,
            comment_tags=["Translators:"],
            options={"jsx": False, "parse_template_string": True},
        ):
            place = (path.relative_to(root).as_posix(), 0)
            found.add(text, locations=[place], auto_comments=comments, context=context)
    return found


def po_path(root: Path, language: str, domain: str) -> Path:
    return root / "ginrummy" / "locale" / language / "LC_MESSAGES" / f"{domain}.po"


def merged_catalog(root: Path, language: str, domain: str) -> Catalog:
    """Today's messages, with the translations that the .po file has for them."""
    path = po_path(root, language, domain)
    if path.exists():
        catalog = pofile.read_po(io.BytesIO(path.read_bytes()), abort_invalid=True)
    else:
        catalog = Catalog(
            locale=language,
            header_comment="# Run scripts/translate after changing this file.",
            project="ginrummy",
            version="1",
            msgid_bugs_address="-",
            last_translator="-",
            language_team="-",
            creation_date=UNDATED,
            revision_date=UNDATED,
            fuzzy=False,
        )
    catalog.mime_headers = [("Plural-Forms", PLURAL_FORMS[language])]
    # A guess from a similar message is worse than a gap: "You won" is very like "You lost".
    catalog.update(
        extract_messages(root, domain), no_fuzzy_matching=True, update_creation_date=False
    )
    return catalog


def compile_catalog(catalog: Catalog) -> bytes:
    compiled = io.BytesIO()
    mofile.write_mo(compiled, catalog)
    return compiled.getvalue()


def update(root: Path, language: str, domain: str) -> None:
    catalog = merged_catalog(root, language, domain)
    text = io.BytesIO()
    pofile.write_po(text, catalog, width=100, ignore_obsolete=True, include_lineno=False)
    path = po_path(root, language, domain)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.getvalue().rstrip() + b"\n")
    path.with_suffix(".mo").write_bytes(compile_catalog(catalog))


def problems(root: Path, language: str, domain: str) -> Iterator[str]:
    catalog = merged_catalog(root, language, domain)
    for message in catalog:
        if message.id and (fault := _fault(message)):
            yield f"{fault}: {message.id!r}"
    compiled = po_path(root, language, domain).with_suffix(".mo")
    if not compiled.exists() or _entries(compiled.read_bytes()) != _entries(
        compile_catalog(catalog)
    ):
        yield f"stale: {compiled.name}; run scripts/translate"


def _fault(message: Message) -> str | None:
    forms = message.string if isinstance(message.string, list | tuple) else [message.string or ""]
    if not all(form.strip() for form in forms):
        return "untranslated"
    if message.fuzzy:
        return "fuzzy"
    # Each form answers to the English plural: the Latvian singular also serves 21 and 31.
    english = message.id if isinstance(message.id, str) else message.id[-1]
    if any(set(PLACEHOLDER.findall(form)) != set(PLACEHOLDER.findall(english)) for form in forms):
        return "placeholders differ"
    return None


def _entries(compiled: bytes) -> dict[object, str]:
    """What a .mo file says, less its header, which names the version of Babel."""
    entries = vars(gettext.GNUTranslations(io.BytesIO(compiled)))["_catalog"]
    return {key: text for key, text in entries.items() if key}


def main() -> None:
    for language in PLURAL_FORMS:
        for domain in SOURCES:
            update(ROOT, language, domain)
            left = list(problems(ROOT, language, domain))
            print(f"{po_path(Path(), language, domain)}: {len(left)} left to do")
            for problem in left:
                print(f"  {problem}")


if __name__ == "__main__":
    main()
