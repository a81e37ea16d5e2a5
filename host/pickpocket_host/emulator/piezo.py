"""The twin of a sounder on a PWM pin."""

from typing import Any

from pickpocket_host.emulator.circuit import Circuit


class Twin:
    def __init__(self, config: dict[str, Any], circuit: Circuit) -> None:
        circuit.sound_pin = config["pin"]
