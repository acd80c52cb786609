"""Keeping the guessing of keys slow. Only a wrong key is ever charged."""

from core import limits
from core.basics.throttle import Throttle


class WrongKeys:
    """Ask and charge for one try at a time for each address and name, or a burst gets past."""

    def __init__(self) -> None:
        # A household shares an address, so its tight limit is for each name apart.
        self._by_address_and_name = Throttle(limits.WRONG_TRIES)
        self._by_address = Throttle(limits.WRONG_TRIES_AN_ADDRESS)
        self._by_name = Throttle(limits.WRONG_TRIES)

    def may_try(self, address: str, player_id: str) -> bool:
        # So that strangers elsewhere cannot lock a name's owner out.
        blameless = self._by_address_and_name.is_clear((address, player_id))
        return (
            self._by_address_and_name.has_left((address, player_id))
            and self._by_address.has_left(address)
            and (self._by_name.has_left(player_id) or blameless)
        )

    def charge(self, address: str, player_id: str) -> None:
        self._by_address_and_name.take((address, player_id))
        self._by_address.take(address)
        self._by_name.take(player_id)
