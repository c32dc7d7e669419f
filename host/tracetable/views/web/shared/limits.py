"""Limits on how often something may be tried. Time is passed in."""

MOST_REMEMBERED = 10_000


class Allowance:
    """Each key may spend `burst` tries at once, and earns one back every `seconds`."""

    def __init__(self, burst: int, seconds: float) -> None:
        self._burst, self._seconds = burst, seconds
        self._whole_again: dict[object, float] = {}

    def has_some(self, key: object, now: float) -> bool:
        return self._whole_again.get(key, now) - now <= (self._burst - 1) * self._seconds

    def spend(self, key: object, now: float) -> bool:
        if not self.has_some(key, now):
            return False
        if len(self._whole_again) >= MOST_REMEMBERED:
            self._whole_again = {k: at for k, at in self._whole_again.items() if at > now}
        self._whole_again[key] = max(self._whole_again.get(key, now), now) + self._seconds
        return True
