"""What flashing needs to know of each microcontroller that a board file can name."""

import re
from dataclasses import dataclass, replace

from pickpocket.errors import PickpocketError
from pickpocket_host.boards.loading import Board

BLOCK = 4096
KB = 1024
MB = 1024 * KB
RP2_FLASH = 0x10000000
_OLDEST_RP2 = "1.26"  # the first with hard timers
_OLDEST_ESP32 = "1.26.1"  # in 1.26.0, output to an ESP32's own USB port can hang
RELEASE = "1.27.0"  # the one that is downloaded
RELEASE_DATE = "20251209"
# By their numbers in sys.implementation._mpy, as mpy-cross names them.
ARCHITECTURES = (
    "", "x86", "x64", "armv6", "armv6m", "armv7m", "armv7em", "armv7emsp", "armv7emdp",
    "xtensa", "xtensawin", "rv32imc",
)  # fmt: skip


@dataclass(frozen=True)
class Mcu:
    title: str
    chip: str
    model: str  # os.uname().machine is "MODEL with CHIP"
    arch: str
    files_at: int  # where MicroPython keeps its littlefs
    files_size: int
    prog_size: int
    heap: int  # free after a reset in RELEASE, from users' logs; a Pico 2 W's is a guess
    build: str  # MicroPython's name for it
    uf2_family: int = 0  # 0 for a chip that esptool writes

    @property
    def files(self) -> tuple[int, int]:
        return self.files_at, self.files_size

    @property
    def download(self) -> str:
        return f"{self.build}-{RELEASE_DATE}-v{RELEASE}.{'uf2' if self.uf2_family else 'bin'}"


MCUS = {
    "pico": Mcu(
        "Pico", "RP2040", "Raspberry Pi Pico", "armv6m",
        0x100A0000, 1408 * KB, 256, 220 * KB, "RPI_PICO", 0xE48BFF56,
    ),
    "pico-w": Mcu(
        "Pico W", "RP2040", "Raspberry Pi Pico W", "armv6m",
        0x1012C000, 848 * KB, 256, 196 * KB, "RPI_PICO_W", 0xE48BFF56,
    ),
    "pico2": Mcu(
        "Pico 2", "RP2350", "Raspberry Pi Pico2", "armv7emsp",
        0x10100000, 3072 * KB, 256, 480 * KB, "RPI_PICO2", 0xE48BFF59,
    ),
    "pico2-w": Mcu(
        "Pico 2 W", "RP2350", "Raspberry Pi Pico 2 W", "armv7emsp",
        0x10180000, 2560 * KB, 256, 430 * KB, "RPI_PICO2_W", 0xE48BFF59,
    ),
    "esp32-s3": Mcu(
        "ESP32-S3", "ESP32-S3", "Generic ESP32S3 module", "xtensawin",
        0x200000, 6 * MB, 32, 240 * KB, "ESP32_GENERIC_S3",
    ),
}  # fmt: skip
OCTAL_S3 = replace(  # for that kind of PSRAM
    MCUS["esp32-s3"],
    model="Generic ESP32S3 module with Octal-SPIRAM",
    build="ESP32_GENERIC_S3-SPIRAM_OCT",
)

MICROPYTHON_USB = {(0x2E8A, 0x0005): "a Pico", (0x303A, 0x4001): "an ESP32"}
ESP32_SERIAL_JTAG = 0x303A, 0x1001
# Ports that may lead to an ESP32 with anything on it: its own ROM's, and the usual bridges.
ESP32_USB = {
    ESP32_SERIAL_JTAG: "an ESP32's own USB port",
    (0x10C4, 0xEA60): "a CP210x serial bridge",
    (0x1A86, 0x55D3): "a CH343 serial bridge",
    (0x1A86, 0x7523): "a CH340 serial bridge",
}
DRIVE_CHIPS = {"RPI-RP2": "RP2040", "RP2350": "RP2350"}  # by the Board-ID in INFO_UF2.TXT


def mcu_of(board: Board) -> Mcu:
    mcu = MCUS.get(board["mcu"])
    if not mcu:
        raise PickpocketError(
            f"{board['name']} is not a MicroPython board, so there is nothing to flash: "
            "install Pickpocket on it, and run `pickpocket play --gpio` there with this --board"
        )
    if "flash_mb" in board and not mcu.uf2_family:
        return replace(mcu, files_size=board["flash_mb"] * MB - mcu.files_at)
    return mcu


def blank_build(board: Board) -> Mcu:
    """The MicroPython for a board that has none.

    A Pico W's own gives the radio flash and heap that the games need, and the plain one runs on it.
    """
    return MCUS["pico"] if board["mcu"] == "pico-w" else mcu_of(board)


def build_named(text: str) -> Mcu | None:
    """The official build, if any, that os.uname().machine or the text of a binary names."""
    return next((m for m in (OCTAL_S3, *MCUS.values()) if f"{m.model} with " in text), None)


def heap_under(mcu: Mcu, release: str | None) -> int:
    """With no `release`, under any. From 1.29 on, an RP2 runs more of MicroPython from RAM."""
    later = release is None or release_of(release) >= (1, 29)
    return mcu.heap - (10 * KB if later and mcu.uf2_family else 0)


def chip_of(machine: str) -> str:
    """The chip in os.uname().machine. Releases differ in how they spell the S3."""
    chip = machine.rpartition(" with ")[2].replace("ESP32S3", "ESP32-S3")
    return chip.removesuffix("-RISCV")


def release_of(text: str) -> tuple[int, ...]:
    """Three numbers, from such as 1.26, 1.26.1 or 1.27.0-preview.12."""
    numbers = re.findall(r"\d+", text.partition("-")[0])
    return tuple(map(int, [*numbers, 0, 0, 0][:3]))


def oldest_release(chip: str) -> str:
    return _OLDEST_ESP32 if chip.startswith("ESP32") else _OLDEST_RP2
