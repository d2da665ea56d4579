"""The errors that users are meant to see."""

FOE_IS_GONE = "That foe is no longer standing. Choose another."


class Refusal(Exception):
    """Nothing was changed. The plain-text message names the cause and the mend."""


class NotUp(Refusal):
    """A player's action came before these combatants' turn, so it may be declared ahead."""

    def __init__(self, message: str, ids: tuple[int, ...]) -> None:
        super().__init__(message)
        self.ids = ids
