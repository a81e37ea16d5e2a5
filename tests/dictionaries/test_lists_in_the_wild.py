"""Small lists in many languages, as people save them. The lists and answers are model-written."""

# ruff: noqa: E501
import io
import unicodedata

import openpyxl
import pytest


def windows(text, encoding):
    return text.replace("\n", "\r\n").encode(encoding)


def excel(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


# By name: the language, the list, and its words or the cause of its refusal.
LISTS = {
    "italian, notepad": (
        "it",
        windows("il gatto\nlo zaino\nl'università\ngli occhi\nla città\nun'amica\n", "cp1252"),
        "AMICA CITTA GATTO OCCHI UNIVERSITA ZAINO",
    ),
    "portuguese, excel csv": (
        "pt",
        windows(
            "Português;Inglês\no coração;heart\na maçã;apple\no pão;bread\nos irmãos;brothers\n",
            "cp1252",
        ),
        "CORACAO IRMAOS MACA PAO",
    ),
    "polish, old windows": (
        "pl",
        windows("Słówka - lekcja 4\n\nżółw\nksiążka\nśnieg\nźrebię\nłąka\n", "cp1250"),
        "KSIAZKA LAKA SNIEG ZOLW ZREBIE",
    ),
    "czech, counted": (
        "cs",
        "pořadí\tslovo\tčetnost\n1\tbýt\t4 044 080\n2\tkterý\t998 120\n3\tmít\t734 066\n4\tčlověk\t211 009\n",
        "BYT CLOVEK KTERY MIT",
    ),
    "hungarian, dashes": (
        "hu",
        windows("a kutya – dog\naz alma – apple\na tükör – mirror\naz erdő – forest\n", "cp1250"),
        "ALMA ERDO KUTYA TUKOR",
    ),
    "turkish, capitals": (
        "tr",
        windows("ÇİÇEK\nAĞAÇ\nIŞIK\nGÜNEŞ\nKİTAP\n", "cp1254"),
        "AGAC CICEK GUNES ISIK KITAP",
    ),
    "finnish, unicode text": (
        "fi",
        windows("Sana\tKäännös\npöytä\ttable\njärvi\tlake\nmetsä\tforest\nkoira\tdog\n", "utf-16"),
        "JÄRVI KOIRA METSÄ PÖYTÄ",
    ),
    "swedish, homework": (
        "sv",
        "Glosor vecka 12\nen båt = a boat\nett äpple = an apple\natt läsa = to read\nen sjö = a lake\n",
        "BÅT LÄSA SJÖ ÄPPLE",
    ),
    "danish, numbered": (
        "da",
        windows("1) æble\n2) smør\n3) blåbær\n4) rugbrød\n10) kage\n", "cp1252"),
        "AEBLE BLAABAER KAGE RUGBROED SMOER",
    ),
    "norwegian, forms": (
        "nb",
        "å spise (spiser, spiste)\nå løpe (løper, løp)\nei jente (jenta)\net hus (huset)\n",
        "HUS JENTE LOEPE SPISE",
    ),
    "german, plurals": (
        "de",
        "der Apfel, die Äpfel\ndie Blume, -n\ndas Buch, ¨-er\nder Lehrer, -\nlaufen\nschön\n",
        "APFEL BLUME BUCH LAUFEN LEHRER SCHOEN",
    ),
    "german, articles after": (
        "de",
        "Hund, der\nKatze, die\nPferd, das\nVogel, der\n",
        "HUND KATZE PFERD VOGEL",
    ),
    "german, worksheet": (
        "de",
        "Name: ____________\nKlasse: 3b\nDatum: 12.03.\n\nLernwörter\n\nFrühling\nSonne\nblühen\nWiese\nwarm\n",
        "BLUEHEN FRUEHLING SONNE WARM WIESE",
    ),
    "dutch, workbook": (
        "nl",
        excel(
            ["Woordpakket 7"],
            [],
            ["Nr", "Lidwoord", "Woord"],
            [1, "de", "fiets"],
            [2, "het", "ĳsje"],
            [3, "de", "ruïne"],
        ),
        "FIETS IJSJE RUINE",
    ),
    "dutch, pasted from word": (
        "nl",
        "Dieren:\n•\tde hond\n•\thet paard\n•\tde koe\n\nEten:\n•\tde kaas\n•\thet brood\n",
        "BROOD HOND KAAS KOE PAARD",
    ),
    "french, genders": (
        "fr",
        "arbre (n.m.)\nécole (n.f.)\nheureux, heureuse (adj.)\nmanger (v.)\nforêt n.f.\n",
        "ARBRE ECOLE FORET HEUREUX MANGER",
    ),
    "french, dictée on one line": (
        "fr",
        "Mots de la dictée : un château, une sorcière, l’hiver, des étoiles, toujours.\n",
        "CHATEAU ETOILES HIVER SORCIERE TOUJOURS",
    ),
    "french, a mac's notes": (
        "fr",
        unicodedata.normalize("NFD", "élève\u2028fenêtre\u2028garçon\u2028cahier\n"),
        "CAHIER ELEVE FENETRE GARCON",
    ),
    "spanish, both genders": (
        "es",
        "el niño / la niña\nalto/a\nel/la estudiante\nla montaña\nel árbol\npequeño, -a\n",
        "ALTO ARBOL ESTUDIANTE MONTAÑA NIÑO PEQUEÑO",
    ),
    "spanish, quizlet": (
        "es",
        "el año,year;la araña,spider;el sueño,dream;la mesa,table;",
        "ARAÑA AÑO MESA SUEÑO",
    ),
    "catalan, markdown": (
        "ca",
        "---\ntitle: Vocabulari\ntags: [escola]\n---\n# Casa\n\n- **finestra**: window\n- **cuina**: kitchen\n- **habitació**: room\n",
        "CUINA FINESTRA HABITACIO",
    ),
    "romanian, yaml": (
        "ro",
        "cuvinte:\n  - pâine\n  - țară\n  - școală\n  - 'măr'\n",
        "MAR PAINE SCOALA TARA",
    ),
    "latin, principal parts": (
        "la",
        "amō, amāre, amāvī, amātum - to love\nrēx, rēgis m. - king\npuella, -ae f. - girl\nbellum, -ī n. - war\n",
        "AMO BELLUM PUELLA REX",
    ),
    "icelandic, c array": (
        "is",
        '#include <stddef.h>\nstatic const char *words[] = {\n  "hestur", "fjörður",\n  "þorp", "bók",\n};\n',
        "BOK FJORDUR HESTUR THORP",
    ),
    "welsh, anki with decks": (
        "cy",
        "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3\n"
        "f3K$x9\tBasic\tCymraeg::Uned 1\tdraig\tdragon<br>\nq]7Lm2\tBasic\tCymraeg::Uned 1\t<b>ysgol</b>\tschool\n"
        "Bz0&aa\tBasic\tCymraeg::Uned 2\tmynydd&nbsp;\tmountain\n",
        "DRAIG MYNYDD YSGOL",
    ),
    "indonesian, unknown header": (
        "id",
        "Kata,Arti\nrumah,house\nkucing,cat\nsekolah,school\n",
        "KUCING RUMAH SEKOLAH",
    ),
    "english, spelling sheet in columns": (
        "en",
        "Year 4 Spellings - Week 6\n\n1. accident\t6. century\n2. believe\t7. decide\n3. bicycle\t8. early\n4. breath\t9. famous\n5. busy\t10. guard\n",
        "ACCIDENT BELIEVE BICYCLE BREATH BUSY CENTURY DECIDE EARLY FAMOUS GUARD",
    ),
    "english, club export": (
        "en",
        "AAH\tan interjection [interj] / to exclaim [v -ED, -ING, -S]\nQOPH#\ta Hebrew letter [n -S]\nZEX+\ta tool for slates [n -ES]\nZZZ$\n",
        "AAH QOPH ZEX ZZZ",
    ),
    "english, subtitles": (
        "en",
        "1\n00:00:01,000 --> 00:00:03,000\nWhere are you going?\n\n2\n00:00:04,000 --> 00:00:05,500\nHome\n\n3\n00:00:06,000 --> 00:00:08,000\nWait for me!\n",
        "refused: not",
    ),
    "english, by topic": (
        "en",
        "Animals: cow, hen, goat\nFruit: fig, plum, pear\n",
        "refused: --column all",
    ),
    "english, by week": (
        "en",
        "Week 1: cow, hen, goat\nWeek 2: fig, plum, pear\n",
        "COW FIG GOAT HEN PEAR PLUM",
    ),
    "slovak, excel csv": (
        "sk",
        windows("slovo;preklad\nľad;ice\nšťava;juice\nkôň;horse\n", "cp1250"),
        "KON LAD STAVA",
    ),
    "lithuanian, windows": (
        "lt",
        windows("ąžuolas\nžuvis\nupė\nšuo\n", "cp1257"),
        "AZUOLAS SUO UPE ZUVIS",
    ),
    "italian, both genders": (
        "it",
        "bello/a\nil gatto, la gatta\nrosso, -a\nverde\n",
        "BELLO GATTO ROSSO VERDE",
    ),
    "irish, translate's export": (
        "ga",
        "Irish,English,madra,dog\nIrish,English,teach,house\nIrish,English,uisce,water\n",
        "MADRA TEACH UISCE",
    ),
    "spanish, checklist": (
        "es",
        "Lista de palabras\n- [ ] camión\n- [x] cigüeña\n- [ ] lápiz\n",
        "CAMION CIGUEÑA LAPIZ",
    ),
    "english, with sounds": (
        "en",
        "knight /naɪt/ a soldier on a horse\nthough /ðəʊ/ despite that\ncolonel /ˈkɜːnl/ an officer\n",
        "COLONEL KNIGHT THOUGH",
    ),
    "german, one line": (
        "de",
        "der Hund, die Katze, das Pferd, die Maus, der Igel\n",
        "HUND IGEL KATZE MAUS PFERD",
    ),
    "dutch, syllables": ("nl", "ta·fel\nvlin·der\nko·nijn\nboom\n", "BOOM KONIJN TAFEL VLINDER"),
    "french, crossword": (
        "fr",
        "ABEILLE;50\nETE;60\nPOMMEDETERRE;25\n",
        "ABEILLE ETE POMMEDETERRE",
    ),
    "english, with sentences": (
        "en",
        "1. because - I ran because I was late.\n2. friend - She is my friend.\n3. island - We sailed to the island.\n",
        "BECAUSE FRIEND ISLAND",
    ),
    "greek": ("el", windows("σπίτι\nθάλασσα\nήλιος\nνερό\n", "cp1253"), "refused: spelled"),
}


@pytest.mark.parametrize("name", LISTS)
def test_gives_its_right_answer(build, name):
    language, content, answer = LISTS[name]
    built = build(content, "--language", language)
    if answer.startswith("refused: "):
        assert built.status and answer.removeprefix("refused: ") in built.err, built.words
    else:
        assert " ".join(built.words or [built.err]) == answer
