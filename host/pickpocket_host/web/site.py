"""The site's files. All but the few at the top lie in folders named after their contents.

So no cache, and no upload that is half done, can mix one version's files with another's.
"""

import json
import zlib
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

from pickpocket.errors import PickpocketError
from pickpocket_dict.bundles import FOLDER, LANGUAGES, bundled_path
from pickpocket_dict.folding import fold
from pickpocket_dict.image import open_image
from pickpocket_dict.roots import exceptions_for
from pickpocket_host.files import sha256
from pickpocket_host.packing.firmware import FIRMWARE
from pickpocket_host.packing.fitting import Dictionary, Say
from pickpocket_host.web.firmware import firmware_files, font_sizes
from pickpocket_host.web.interpreter import interpreter_files

PAGE = Path(__file__).with_name("page")
INDEX, WORKER = "index.html", "worker.js"
_MANIFEST, _LICENCES, _TEXTS = "manifest.json", "licences.txt", "texts.json"
_AT_THE_TOP = (INDEX, WORKER, _MANIFEST, _LICENCES)
_IN_THE_APP = (".js", ".css", ".woff2", ".png")
_GATE = "gate.js"  # which is no module
_BINARIES = ("micropython.wasm", "pickpocket.mpy", "pickpocket.pack")
_NEEDED = (".ppd", ".roots")  # the rules depend on these; any other file waits until it is opened

Files = dict[str, bytes]


def _stamp(files: Mapping[str, bytes]) -> str:
    return sha256(json.dumps({name: sha256(files[name]) for name in sorted(files)}).encode())[:12]


def _is_companion(path: Path) -> bool:
    """Our formats all start with a byte above ASCII and PP. A user's word list is left alone."""
    with path.open("rb") as file:
        return path.suffix != ".ppd" and file.read(3) == b"\x89PP"


def _word_files(name: str, image: Path, language: str) -> Files:
    """The image, and the files beside it that share its name."""
    beside = [path for path in image.parent.iterdir() if path.stem == image.stem and path.is_file()]
    found = {path.suffix: path for path in sorted(beside) if _is_companion(path)}
    if roots := exceptions_for(image, language):
        found[roots.suffix] = roots
    return {name + suffix: path.read_bytes() for suffix, path in ({".ppd": image} | found).items()}


def _spellings(image: Path, language: str) -> dict[str, str]:
    """The tiles for each letter beyond A to Z that a European keyboard has a key for."""
    with closing(open_image(image)) as lexicon:
        own = {letter.lower(): letter for letter in getattr(lexicon, "own", "")}
    return {letter: fold(letter, language) for letter in "àáâãäåæçèéêëìíîïñòóôõöøùúûüÿœßĳ"} | own


def _licences(languages: Sequence[str]) -> bytes:
    parts = {"Code": PAGE / _LICENCES, "Fonts": PAGE / "fonts.txt"}
    parts["The fonts whose widths lay text out"] = FIRMWARE / "fonts/LICENSE"
    for code in languages:
        parts |= {f"Words: {path.name}": path for path in sorted(FOLDER.glob(f"{code}.*LICENSE*"))}
    text = "\n\n".join(
        f"==== {title}\n\n{path.read_text('utf-8')}" for title, path in parts.items()
    )
    return text.encode("utf-8-sig")  # the mark tells a browser the encoding


def _filled(name: str, **values: str) -> bytes:
    text = (PAGE / name).read_text("utf-8")
    for key, value in values.items():
        text = text.replace(f"__{key}__", value)
    return text.encode()


def _entry(path: str, data: bytes) -> dict[str, object]:
    return {"path": path, "size": len(data), "crc": zlib.crc32(data)}


def build(
    languages: Sequence[str] | None = None,
    own: Sequence[Dictionary] = (),
    say: Say = str,
    family: bool = False,
) -> Files:
    """By path, in the order in which to write them. With no `languages`, it has them all."""
    wanted = [code for code in LANGUAGES if languages is None or code in languages]
    if not (wanted or own):
        raise PickpocketError("that would leave no dictionary: add --language or --dict")
    app = interpreter_files(say) | firmware_files()
    sources = (path for path in sorted(PAGE.iterdir()) if path.suffix in _IN_THE_APP)
    app |= {path.name: path.read_bytes() for path in sources if path.name not in _AT_THE_TOP}
    folder = f"app-{_stamp(app)}"
    files = {f"{folder}/{name}": data for name, data in app.items()}

    images = {code: (bundled_path(code), code) for code in wanted}
    images |= {dictionary.name: (dictionary.path, dictionary.language) for dictionary in own}
    words = {}
    for dictionary, (image, language) in images.items():
        for name, data in _word_files(dictionary, image, language).items():
            path = f"words-{sha256(data)[:12]}/{name}"
            files[path] = data
            words[name] = _entry(path, data) | {"needed": name.endswith(_NEEDED)}

    files[_MANIFEST] = _filled(_MANIFEST, APP=folder)
    licensed = dict.fromkeys(language for _, language in images.values())
    files[_LICENCES] = _licences([code for code in licensed if code in LANGUAGES])
    unfilled = {name: (PAGE / name).read_bytes() for name in (*_AT_THE_TOP, _TEXTS)}
    version = _stamp(files | unfilled | {"family": bytes([family])})
    binaries = {name: _entry(f"{folder}/{name}", app[name]) for name in _BINARIES}
    spellings = {name: _spellings(*source) for name, source in images.items()}
    texts = json.loads((PAGE / _TEXTS).read_bytes())
    site = json.dumps(
        {"binaries": binaries, "words": words, "spellings": spellings, "texts": texts}
        | {"version": version, "family": family, "fonts": font_sizes()},
        ensure_ascii=False,
    )
    modules = "".join(
        f'<link rel="modulepreload" href="{folder}/{name}">'
        for name in app
        if name.endswith(".js") and name != _GATE
    )
    files[INDEX] = _filled(INDEX, APP=folder, MODULES=modules, SITE=site.replace("<", r"\u003c"))

    kept = [INDEX, _MANIFEST, _LICENCES, *(f"{folder}/{name}" for name in app)]
    plan = {
        "version": version,
        "kept": {path: sha256(files[path]) for path in kept},
        "words": {path: sha256(files[path]) for path in files if path.startswith("words-")},
    }
    files[WORKER] = _filled(WORKER, PLAN=json.dumps(plan))
    return files
