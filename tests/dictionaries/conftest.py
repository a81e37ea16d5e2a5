from collections import namedtuple

import pytest

Built = namedtuple("Built", "status out err image words")


@pytest.fixture
def build(pickpocket, tmp_path):
    """Saves a list, builds it and dumps the image: build("cat\n", "--language", "fr")."""

    def run(content, *options, name="list.txt"):
        source, image = tmp_path / name, tmp_path / "out.ppd"
        source.write_bytes(content if isinstance(content, bytes) else content.encode())
        result = pickpocket("dict", "build", source, "-o", image, *options)
        if result.status:
            assert result.status == 2
            assert result.err.count("\n") == 1
            return Built(*result, None, None)
        return Built(*result, image.read_bytes(), pickpocket("dict", "dump", image).out.split())

    return run
