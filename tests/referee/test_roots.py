import json
import random
import re
import shutil
import zlib
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from pickpocket.lexicon.reader import EVERYDAY
from pickpocket.snaffle.roots import fingerprint, judge
from pickpocket_dict import languages
from pickpocket_dict.bundles import FOLDER, LANGUAGES, bundled_path
from pickpocket_dict.image import open_image
from pickpocket_dict.pack import pack
from pickpocket_dict.roots import MAX_BYTES, MAX_EXCEPTIONS, pack_exceptions

# The old word, the new one, the reason and any detail.
CASES = {
    "en": """HAPPY UNHAPPY prefix UN-, RUN RUNNING ending -ING, SING SINGER ending -ER,
        CAT CATER lookalike, CORN CORNER lookalike, MAPLE EXAMPLE rearranged,
        CORNS CORNERS lookalike, CORN CORNERED lookalike, CARE CARELESSLY ending -LESSLY,
        CAMPS CAMPERS ending -ERS, SUN SUNFLOWER compound FLOWER, POT TEAPOTS compound TEA,
        CAR CARPET lookalike, CHILD CHILDREN form, HAT HATED lookalike, HATE HATED ending -ED,
        CARRY CARRIED ending -IED, RAIN TRAIN lookalike, MOUSE MICE form,
        ZEAL ZEALOTS form, HARMONIC HARMONICA form, DID OUTDID prefix OUT-,
        CAST PODCASTER compound POD, RETREAT RETREATED ending -ED, POOL CARPOOLS compound CAR,
        OVERDO OVERDOSE lookalike, PIE PIETY lookalike, OUR ARMOUR lookalike""",
    "fr": """CHAT CHATS ending -S, GRAND GRANDES ending -ES, CHANTE CHANTAIENT ending -AIENT,
        AIMER AIMERAIS ending -AIS, FINI FINISSONS ending -ISSONS, BON BONNE ending -E,
        JEU JEUX ending -X, VENDRE VENDRAIENT ending -AIENT, VEND VENDUES ending -UES,
        APPELER APPELLERA ending -ERA, FAIRE DEFAIRE prefix DE-, LIRE RELIRE prefix RE-,
        MAIS MAISON lookalike, CHAT CHATEAU lookalike, MER MERCI lookalike,
        PAIN SAPIN rearranged, SEPT SEPTIEME ending -IEME,
        FIN FINEMENT ending -EMENT, LUXE LUXUEUX ending -UEUX, BOUT BOUTEILLE lookalike,
        METHODE METHODOLOGIE ending -OLOGIE, CHARISME CHARISMATIQUE ending -ATIQUE""",
    "nl": """BOEK BOEKEN ending -EN, KAT KATTEN ending -EN, HUIS HUISJE ending -JE,
        KIND KINDEREN ending -EREN, BOOM BOMEN ending -EN, HUIS HUIZEN ending -EN,
        PRATEN PRAATTEN ending -EN, MOOI MOOISTE ending -STE, WERK GEWERKT prefix GE-,
        AANKOMEN AANGEKOMEN prefix GE-, GELUK ONGELUKKIG prefix ON-, VOET VOETBAL compound BAL,
        STAD STADSPARK compound PARK, BOM BOOM rearranged, MAN MAAND rearranged,
        OOR KOOR lookalike, BAK BAKKER ending -ER, ZES ZESDE ending -DE, DIEP DIEPTE ending -TE,
        MOED MOEDER lookalike""",
    "de": """KIND KINDERN ending -ERN, HAUS HAEUSER ending -ER, BUCH BUECHER ending -ER,
        MUTTER MUETTER form, BAUM BAEUMCHEN ending -CHEN, ALT AELTESTE ending -ESTE,
        FRAU FRAUEN ending -EN, FREUND FREUNDINNEN ending -INNEN, SPIEL GESPIELT prefix GE-,
        ANKOMMEN ANGEKOMMEN prefix GE-, ANKOMMEN ANZUKOMMEN prefix ZU-,
        GLUECK UNGLUECKLICH prefix UN-, HAUS RATHAUS compound RAT, HUND HUNDERT lookalike,
        EIS REISE lookalike, TOR MOTOR lookalike, REIS SERIE rearranged""",
    "es": """NIÑO NIÑOS ending -S, AÑO AÑOS ending -S, LUZ LUCES ending -ES,
        HACER DESHACER prefix DES-, RAPIDA RAPIDAMENTE ending -MENTE, CASA CASITA ending -ITA,
        SOL SOLDADO lookalike, MAR MARTES lookalike, AÑO BAÑO lookalike, ROMA AMORES rearranged,
        FAVOR FAVORECER ending -ECER, PAN PANADERO ending -ADERO, PAN PANICO lookalike""",
}
ON_MICROPYTHON = """
import json
from pickpocket.lexicon.reader import Lexicon
from pickpocket.lexicon.reader import EVERYDAY
from pickpocket.snaffle.roots import judge
cache = bytearray(4096)
for line in sys.stdin.read().split("\\n"):
    path, *pairs = line.split("\\t")
    lexicon = Lexicon(path, cache)
    print(json.dumps([judge(*pair.split(), lexicon) for pair in pairs]))
    lexicon.close()
"""


def cases(language):
    for case in CASES[language].split(","):
        old, new, reason, *detail = case.split()
        yield old, new, (reason not in ("lookalike", "rearranged"), reason, "".join(detail))


@pytest.mark.parametrize("language", LANGUAGES)
def test_reasons(language):
    with closing(open_image(bundled_path(language))) as lexicon:
        found = [(old, new, judge(old, new, lexicon)) for old, new, _ in cases(language)]
    assert found == list(cases(language))


def test_reasons_on_micropython(any_micropython):
    lines = (
        "\t".join([str(bundled_path(code)), *(f"{old} {new}" for old, new, _ in cases(code))])
        for code in LANGUAGES
    )
    printed = any_micropython.run(ON_MICROPYTHON, stdin="\n".join(lines))
    assert [json.loads(line) for line in printed.splitlines()] == [
        [list(verdict) for *_, verdict in cases(code)] for code in LANGUAGES
    ]


@pytest.mark.parametrize(
    ("language", "name"),
    [("en", "pairs-tuning"), ("en", "pairs-held-out")] + [(c, f"drawn-{c}") for c in LANGUAGES],
)
def test_agreement_with_labelled_pairs(pickpocket, language, name):
    text = Path(__file__).with_name(f"{name}.tsv").read_text("utf-8")
    labels = [line.split()[2] for line in text.splitlines()[1:]]
    answers = pickpocket("dict", "root", "-", "--language", language, stdin=text).out.split()
    agreed = Counter(a for a, b in zip(labels, answers, strict=True) if a == b)
    floor = 0.85 if name.startswith("drawn") else 0.9  # a guard: benchmarks/referee.py measures
    for label in ("same", "different"):
        assert agreed[label] >= floor * labels.count(label)


def test_english_exceptions_follow_the_families():
    """If this fails, rebuild en.roots."""
    text = (languages.FOLDER / "en/words/families.txt").read_text("utf-8").upper()
    lines = re.findall(r"^(?!ROOTS|LEAVES)(\w+): (.+)", text, re.MULTILINE)
    with closing(open_image(bundled_path("en"))) as lexicon:
        steals = [
            (old, new)
            for old, formed in lines
            for new in formed.split()
            if old in new and lexicon.lookup(old) & lexicon.lookup(new) & EVERYDAY
        ]
        assert len(steals) > 500
        assert [pair for pair in steals if not judge(*pair, lexicon)[0]] == []


def test_rules_doubt_a_short_stem_and_trust_a_long_one(own_image):
    image = own_image("fr")
    image.with_suffix(".roots").write_bytes(pack_exceptions([]))
    pairs = ("MER", "MERS"), ("MER", "MERITE"), ("CAMION", "CAMIONNETTE"), ("VERITE", "SEVERITE")
    pairs += ("BUREAU", "BUREAUCRATE"), ("THEATRALE", "AMPHITHEATRALE")
    with closing(open_image(image)) as lexicon:
        assert [judge(*pair, lexicon)[:2] for pair in pairs] == [
            (True, "ending"), (False, "lookalike"), (True, "ending"), (False, "lookalike"),
            (True, "form"), (True, "form"),
        ]  # fmt: skip


@pytest.fixture
def own_image(tmp_path):
    def make(language="en"):
        path = tmp_path / "own.ppd"
        path.write_bytes(pack(dict.fromkeys(["GATO", "GATOS", "NOCHE"], 0), language=language))
        return path

    return make


def test_damaged_exceptions_leave_the_rules(own_image, mp32):
    sound = (FOLDER / "en.roots").read_bytes()
    noise = random.Random(1).randbytes(len(sound))
    files = [sound, None, b"", sound[:5], sound[:7], sound[:2100], noise, sound[:6] + noise]
    files += [sound[:4] + b"\2" + sound[5:], sound[:6] + b"\xff" * 5000]
    image, lines, found = own_image(), [], []
    for number, data in enumerate(files):
        path = Path(shutil.copy(image, image.with_stem(str(number))))
        if data is not None:
            path.with_suffix(".roots").write_bytes(data)
        with closing(open_image(path)) as lexicon:
            found.append([list(judge("CORN", new, lexicon)) for new in ("CORNER", "CORNS")])
        lines.append(f"{path}\tCORN CORNER\tCORN CORNS")
    plural = [True, "ending", "-S"]
    assert found == [[[False, "lookalike", ""], plural]] + [[[True, "ending", "-ER"], plural]] * 9
    printed = mp32.run(ON_MICROPYTHON, stdin="\n".join(lines))
    assert [json.loads(line) for line in printed.splitlines()] == found


def test_exceptions_overrule_both_ways_in_any_language(own_image):
    image = own_image("gl")
    pairs = ("GATO", "GATITOS"), ("GATO", "GATOS"), ("MEDIA", "MEDIANOCHE"), ("GATO", "TRAGO")
    with closing(open_image(image)) as lexicon:
        assert [judge(*pair, lexicon)[:2] for pair in pairs] == [
            (False, "rearranged"), (True, "ending"), (True, "compound"), (False, "rearranged"),
        ]  # fmt: skip
    keys = fingerprint(b"GATO", b"GATITOS", False), fingerprint(b"GATO", b"GATOS", True)
    image.with_suffix(".roots").write_bytes(pack_exceptions(keys))
    with closing(open_image(image)) as lexicon:
        assert [judge(*pair, lexicon)[1] for pair in pairs[:2]] == ["form", "lookalike"]


def test_the_released_format_and_its_size():
    assert fingerprint(b"CORNS", b"CORNERED", True) == zlib.crc32(b"CORNER=CORN") % 2**26
    assert len(pack_exceptions(range(0, MAX_EXCEPTIONS << 10, 1 << 10))) == MAX_BYTES
    assert (FOLDER / "en.roots").stat().st_size <= MAX_BYTES


@pytest.mark.parametrize("language", LANGUAGES)
def test_affix_files_are_sorted_and_small(language):
    text = (languages.FOLDER / language / "affixes.txt").read_text("utf-8")
    *tables, respellings, shortest, end = text.split("\n")
    assert len(text) < 1000 and len(tables) == 3 and re.fullmatch(r"(\d+ \d+ ?){1,2}", shortest)
    assert not end
    assert all(
        re.fullmatch(r"\+[A-Z]+|[A-Z]{1,2}[<=>][A-Z]+", each) for each in respellings.split()
    )
    for table in tables:
        assert re.fullmatch(r"( [A-Z]+[-+.])+", table)
        affixes = [affix[:-1] for affix in table.split()]
        assert affixes == sorted(set(affixes))


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_two_words_get_a_well_formed_answer(language):
    dice = random.Random(1)
    bits = ["", "S", "E", "A", "EN", "ER", "GE", "UN", "ING", "HAND", "SCHAFT", "INTERNATIONAL"]
    with closing(open_image(bundled_path(language))) as lexicon:
        for _ in range(1500):
            front, old, back = ("".join(dice.choices(bits, k=dice.randint(1, 3))) for _ in "abc")
            same, reason, detail = judge(old, front * dice.randint(0, 1) + old + back, lexicon)
            assert same == (reason in ("ending", "prefix", "compound", "form"))
            assert re.fullmatch("[-A-ZÑ]{2,12}" if same and reason != "form" else "", detail)
