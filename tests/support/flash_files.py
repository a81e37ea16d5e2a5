"""The firmware's folder of saves on a real littlefs image, for CPython. Its power can be cut."""

import errno
import io
from contextlib import contextmanager

from littlefs import LittleFSError

from pickpocket_host.packing.image import open_littlefs


class PowerCut(BaseException):
    pass


class Flash(bytearray):
    """`left` is what it holds if the power goes half way through the write after `writes` more."""

    writes = 1 << 30
    left = None

    def __setitem__(self, span, data):
        if not self.writes:
            self.left = bytearray(self)
            self.left[span.start : span.start + len(data) // 2] = data[: len(data) // 2]
        self.writes -= 1
        super().__setitem__(span, data)


class FlashFiles:
    """As `Folder` on a Pico. It raises PowerCut from the call in which the flash stopped."""

    rewrites = True

    def __init__(self, flash):
        self.flash = flash
        self.system = open_littlefs(flash, 256)
        self.system.mount()

    @contextmanager
    def _calling(self):
        try:
            yield
        except FileNotFoundError:
            raise OSError(errno.ENOENT, "ENOENT") from None
        except LittleFSError as error:
            raise OSError(-error.code, errno.errorcode[-error.code]) from None
        finally:
            if getattr(self.flash, "left", None):
                raise PowerCut

    def names(self):
        with self._calling():
            return sorted(self.system.listdir("/saves"))

    def open(self, name):
        with self._calling(), self.system.open("/saves/" + name, "rb") as file:
            return io.BytesIO(file.read())

    def write(self, name, parts, mode="wb"):
        with self._calling(), self.system.open("/saves/" + name, mode, buffering=0) as file:
            file.write(b"".join(parts))

    def rewrite(self, name, data):
        self.write(name, [data], "r+b")

    def rename(self, old, new):
        with self._calling():
            self.system.rename("/saves/" + old, "/saves/" + new)

    def remove(self, name):
        with self._calling():
            self.system.remove("/saves/" + name)
