from support.example_game import play_example


def test_the_manual_s_example_plays_alike_on_cpython_and_packed(tmp_path):
    assert play_example(tmp_path, "cpython") == play_example(tmp_path, "micropython")
