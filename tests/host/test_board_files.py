import pytest

from pickpocket.errors import PickpocketError
from pickpocket_host.boards import bundled_boards, load_board
from saved_as import SAVED_AS

TEXT = bundled_boards()["pico-ili9341"].read_text("utf-8")


def test_boards_lists_each_name_first(pickpocket):
    names = [line.split()[0] for line in pickpocket("boards").out.splitlines()]
    assert "pico-ili9341" in names and names == [load_board(name)["name"] for name in names]


@pytest.mark.parametrize("save", [*SAVED_AS.values(), lambda t: t.replace("  ", "\t").encode()])
def test_a_board_file_saved_another_way(tmp_path, save):
    (tmp_path / "b.json").write_bytes(save(TEXT))
    assert load_board(tmp_path / "b.json") == load_board("pico-ili9341")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"dc": 20', '"dc": twenty', "not JSON"),
        ('"dc": 20', '"dc": 20.0', "display.dc: 20.0 is not of type 'integer'"),
        ('"dc": 20', '"dc": 17', "display.dc: pin 17 is already used by display.cs"),
        ('"version": 1', '"version": 9', "version 9 needs a newer Pickpocket"),
        ('"madctl": "28"', '"madctl": "08"', "holds only 240x320 pixels"),
        ('"pick": ["1", "0", "M", "Z"]', '"pick": ["Q", "W", "A", "M"]', "form a corner"),
    ],
)
def test_a_bad_board_file_names_its_line(tmp_path, old, new, message):
    (tmp_path / "b.json").write_text(TEXT.replace(old, new), "utf-8")
    with pytest.raises(PickpocketError) as error:
        load_board(tmp_path / "b.json")
    line = TEXT[: TEXT.index(old)].count("\n") + 1
    assert f"b.json: line {line}: " in str(error.value) and message in str(error.value)
