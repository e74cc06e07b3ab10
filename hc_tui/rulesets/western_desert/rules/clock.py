"""The time of day, and how far it lets a unit see."""

from enum import StrEnum, auto

BOUND_MINUTES = 30


class Light(StrEnum):
    NIGHT = auto()
    DAWN = auto()
    DAY = auto()
    HAZE = auto()
    DUSK = auto()


SIGHT = {Light.NIGHT: 2, Light.DAWN: 4, Light.DAY: 8, Light.HAZE: 4, Light.DUSK: 4}
BEGINS = {"00:00": Light.NIGHT, "06:00": Light.DAWN, "07:00": Light.DAY, "11:30": Light.HAZE, "15:00": Light.DAY}
BEGINS |= {"18:00": Light.DUSK, "19:00": Light.NIGHT}


def time_in(bound: int, start: str) -> str:
    hours, minutes = divmod(int(start[:2]) * 60 + int(start[3:]) + (bound - 1) * BOUND_MINUTES, 60)
    return f"{hours % 24:02}:{minutes:02}"


def light_at(time: str) -> Light:
    return BEGINS[max(begins for begins in BEGINS if begins <= time)]
