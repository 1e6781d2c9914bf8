"""How the program ends when it cannot go on."""

TRY_AGAIN = 1
NEEDS_A_CHANGE = 2  # a supervisor should not restart: repeated logins get a token reset


class Fatal(Exception):
    """One message for the operator, and an exit code."""

    def __init__(self, message: str, code: int = NEEDS_A_CHANGE) -> None:
        super().__init__(message)
        self.code = code
