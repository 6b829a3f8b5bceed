"""Discord's refusals."""


class Refusal(Exception):
    """Raised while handling a request, to answer it with an HTTP status and a Discord error code."""

    def __init__(self, status: int, code: int, message: str, **details: object) -> None:
        super().__init__(message)
        self.status = status
        self.body = {"code": code, "message": message, **details}


def invalid_body(field: str, problem: str) -> Refusal:
    errors = {field: {"_errors": [{"code": "INVALID", "message": problem}]}}
    return Refusal(400, 50035, "Invalid Form Body", errors=errors)
