class Refused(Exception):
    """A request that cannot be met. Raised inside a transaction, it leaves nothing changed.

    `code` is for programs and tests. `message` is for the person, and may be a lazy translation.
    """

    def __init__(self, code: str, message: object) -> None:
        super().__init__(code)
        self.code = code
        self._message = message

    def __str__(self) -> str:
        return str(self._message)
