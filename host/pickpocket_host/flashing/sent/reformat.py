"""Sent to a board's REPL to make its littlefs afresh, as MicroPython does on an erased flash."""

import os


def reformat() -> None:
    """The next soft reset mounts it."""
    import vfs

    on_rp2 = os.uname().sysname == "rp2"
    flash = __import__("rp2").Flash() if on_rp2 else __import__("flashbdev").bdev
    vfs.umount("/")
    vfs.VfsLfs2.mkfs(flash, progsize=256 if on_rp2 else 32)
