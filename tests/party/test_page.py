"""The phone's page has every text that it or a view names, in every language."""

import re

import pytest

from pickpocket.ui.texts import LANGUAGES
from pickpocket_host.packing.party import PHONE
from pickpocket_host.packing.phone_page import phone_texts

SCRIPTS = "".join(path.read_text("utf-8") for path in PHONE.glob("*.js"))


def values_in(text):
    return len(set(re.findall(r"\{\d\}", text))) + text.count("{}")


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_language_lacks_a_text_or_a_value(language):
    own = {name: values_in(text) for name, text in phone_texts(language).items() if "." not in name}
    assert own == {
        name: values_in(text) for name, text in phone_texts("en").items() if "." not in name
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_text_that_is_named_is_there(language):
    firmware = "".join(path.read_text("utf-8") for path in PHONE.parent.rglob("*.py"))
    rules = "".join(path.read_text("utf-8") for path in PHONE.parents[1].glob("snaffle/*.py"))
    named = re.findall(r'say\("([\w.]+)"', SCRIPTS)
    named += re.findall(r'"((?:snaffle|lattice)\.\w+)"', SCRIPTS + firmware)
    named += ["snaffle." + name for name in re.findall(r'(?:Misfit|Remark)\("(\w+[^_])"', rules)]
    assert len(named) > 60 and set(named) - set(phone_texts(language)) == set()


def test_no_two_scripts_have_the_same_name_at_their_top():
    names = re.findall(r"^(?:export )?(?:const|let|function|class) (\w+)", SCRIPTS, re.M)
    assert len(names) == len(set(names)) > 30
