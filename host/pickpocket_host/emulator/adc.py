"""The twin of a battery behind a divider."""

from typing import Any

from pickpocket_host.emulator.circuit import Circuit


class Twin:
    def __init__(self, config: dict[str, Any], circuit: Circuit) -> None:
        self._config = config
        self._circuit = circuit
        self.set_millivolts(config["empty_mv"] * 0.195 + config["full_mv"] * 0.805)

    def set_millivolts(self, millivolts: float) -> None:
        self._circuit.millivolts[self._config["pin"]] = millivolts / self._config["divider"]
