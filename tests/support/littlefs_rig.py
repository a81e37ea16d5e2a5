"""MicroPython source that the storage tests start with: real littlefs on a flash that can fail."""

FLASH = '''
import json, os, vfs
from pickpocket.drivers.folder import Folder
from pickpocket.system.storage import Settings, Storage

class Flash:
    """Loses its power half way through the write after the first `writes`."""
    def __init__(self, data, writes=1 << 20):
        self.data, self.writes, self.erases = bytearray(data), writes, 0
    def readblocks(self, block, buffer, offset=0):
        at = block * 4096 + offset
        buffer[:] = memoryview(self.data)[at : at + len(buffer)]
    def writeblocks(self, block, buffer, offset=0):
        self.writes -= 1
        if self.writes >= -1:
            done = len(buffer) // (2 if self.writes < 0 else 1)
            at = block * 4096 + offset
            self.data[at : at + done] = buffer[:done]
        return -5 if self.writes < 0 else 0
    def ioctl(self, operation, block):
        if operation == 6:
            self.erases += 1
            return self.writeblocks(block, b"\\xff" * 4096)
        return {4: len(self.data) // 4096, 5: 4096}.get(operation, 0)

def formatted(blocks):
    flash = Flash(bytes(4096 * blocks))
    vfs.VfsLfs2.mkfs(flash, progsize=256)
    return flash

def on(flash, action):
    """Switch on, do something with the saves, and pull the plug."""
    vfs.mount(vfs.VfsLfs2(flash, progsize=256), "/flash")
    result = action(Storage(Folder("/flash/saves", on_littlefs=True)))
    vfs.umount("/flash")
    return result

def cuts(before, action):
    """The flash after a power cut at the action's first write, at its second, and so on."""
    for writes in range(1 << 20):
        cut = Flash(before, writes)
        on(cut, action)
        if cut.writes >= 0:
            return
        yield Flash(cut.data)
'''
