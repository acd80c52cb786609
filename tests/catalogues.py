"""`make translations`: bring each catalogue in line with the messages in the source."""

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from ui.kit.language import LANGUAGES, LOCALES, SOURCE

TRANSLATED = [language for language in LANGUAGES if language != SOURCE]
HEADER = r"""msgid ""
msgstr ""
"Language: {language}\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: {plural_forms}\n"

"""


def source_messages():
    template = Catalog()
    for file, _, message, _, _ in extract_from_dir(LOCALES.parent, [("**.py", "python")]):
        template.add(message, locations=[(f"ui/{file}", None)])
    return template


def read_catalogue(language):
    with (LOCALES / f"{language}.po").open("rb") as file:
        return read_po(file, locale=language)


def write_catalogue(language, catalogue):
    """With a header of our own: Babel's is mostly placeholders, and a date that always changes."""
    header = HEADER.format(language=language, plural_forms=catalogue.plural_forms)
    with (LOCALES / f"{language}.po").open("wb") as file:
        file.write(header.encode())
        write_po(file, catalogue, 100, omit_header=True, ignore_obsolete=True, include_lineno=False)


def updated_catalogue(language):
    exists = (LOCALES / f"{language}.po").exists()
    catalogue = read_catalogue(language) if exists else Catalog(language)
    catalogue.update(source_messages(), no_fuzzy_matching=True)
    return catalogue


def forms(text):
    return [text] if isinstance(text, str) else list(text or [""])


def untranslated(catalogue):
    return [m.id for m in catalogue if m.id and (m.fuzzy or not all(forms(m.string)))]


if __name__ == "__main__":
    for language in TRANSLATED:
        catalogue = updated_catalogue(language)
        write_catalogue(language, catalogue)
        print(f"{language}.po: {len(untranslated(catalogue))} to translate")
