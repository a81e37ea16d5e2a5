"""A strict twin of MicroPython's `network.WLAN`, on either Python. No radio has checked it."""

_STA, _AP = 0, 1
_CYW43_WPA2, _ESP32_WPA2 = 0x00400004, 3
_JOINING_MS = 3000


class Radio:
    """What lies behind both interfaces. `around` has the password of each network in reach."""

    def __init__(self, chip, now, around, address="192.168.1.77"):
        self.is_esp32 = chip == "esp32-s3"
        self.now, self.around, self.address = now, around, address
        self.up = set()
        self.powered = self.saving = False
        self.failing = 0  # joins that fail though all is well
        self.joins = []
        self.mode = {_AP}  # an ESP32's, which outlasts its radio
        self.joined = None  # when it began, and whether it will succeed
        self.settings = self._usual_settings()
        self.offered = None  # the settings of the access point that is on the air

    def _usual_settings(self):
        if self.is_esp32:
            return {"ssid": "ESP_0A1B2C", "key": "", "security": 0, "max_clients": 4}
        return {"ssid": "PICO0A1B", "key": "picoW123", "security": _CYW43_WPA2}

    def is_wpa2(self):
        return self.offered["security"] == (_ESP32_WPA2 if self.is_esp32 else _CYW43_WPA2)

    def wlan_class(radio):
        class WLAN:
            IF_STA, IF_AP = _STA, _AP
            PM_NONE = 0 if radio.is_esp32 else 0x10

            def __init__(self, interface):
                assert interface in (_STA, _AP)
                self._is = interface

            def active(self, on=None):
                if on is None:
                    return self._is in radio.up
                if on:
                    if not radio.up:
                        radio.powered = radio.saving = True
                    radio.up.add(self._is)
                else:
                    radio.up.discard(self._is)
                    radio.joined = None
                    radio.powered = radio.powered and bool(radio.up or not radio.is_esp32)
                radio.mode = set(radio.up) or radio.mode
                radio.offered = dict(radio.settings) if _AP in radio.up else None

            def config(self, **values):
                if radio.is_esp32 and self._is not in radio.mode:
                    raise OSError("Wifi Invalid Mode")
                if "pm" in values:
                    radio.saving = values.pop("pm") != WLAN.PM_NONE
                if set(values) - set(radio.settings):
                    raise ValueError("unknown config param")
                assert not values or self._is == _AP
                assert 8 <= len(values.get("key", 8 * " ")) <= 63
                radio.settings.update(values)
                if _AP in radio.up:
                    radio.offered = dict(radio.settings)

            def connect(self, ssid, key):
                if self._is != _STA or _STA not in radio.up:
                    raise OSError(1)
                assert isinstance(ssid, str) and isinstance(key, str)
                radio.joins.append(ssid)
                radio.joined = radio.now(), radio.around.get(ssid) == key and radio.failing <= 0
                radio.failing -= 1

            def status(self):
                assert self._is == _STA
                if not radio.joined:
                    return 1000 if radio.is_esp32 else 0
                if (radio.now() - radio.joined[0]) % (1 << 30) < _JOINING_MS:
                    return 1001 if radio.is_esp32 else 1
                if radio.joined[1] and radio.joins[-1] in radio.around:
                    return 1010 if radio.is_esp32 else 3
                return 201 if radio.is_esp32 else -2

            def isconnected(self):
                """An ESP32's access point says so only while a phone is on it."""
                if self._is == _AP:
                    return _AP in radio.up and not radio.is_esp32
                return self.status() in (3, 1010)

            def ifconfig(self):
                own = "192.168.4.1" if self._is == _AP else "0.0.0.0"
                return radio.address if self._is == _STA and self.isconnected() else own, "", "", ""

        def deinit(self):
            radio.up.clear()
            radio.powered, radio.offered, radio.joined = False, None, None
            radio.settings.update(ssid="", key="")

        if radio.is_esp32:
            WLAN.SEC_WPA2 = _ESP32_WPA2
        else:
            WLAN.deinit = deinit
        return WLAN
