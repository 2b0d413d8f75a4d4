"""The failures of an operation, as OpenAPI responses."""

from itertools import groupby

from accounts.http import problems
from accounts.http.operations import Access, Operation
from accounts.http.problems import Problem
from accounts.services.storage import StoredValue
from config.problems import CONTENT_TYPE
from config.schema.components import SCHEMAS, Components, Schema
from games.selectors.sessions import Session

_NUMBER = {"type": "integer", "format": "int64"}


def problems_of(operation: Operation, *, has_path_parameters: bool) -> list[type[Problem]]:
    found: set[type[Problem]] = {*operation.errors, problems.DatabaseUnavailable, problems.ServiceUnavailable}
    if operation.access is not Access.SIGN_IN:
        found |= {problems.InvalidToken, problems.NotAuthenticated}
    if operation.access is Access.REGISTERED:
        found.add(problems.AccountRequired)
    if operation.body and not operation.optional_body:
        found |= {problems.MalformedJSON, problems.BodyTooLarge, problems.UnsupportedMediaType}
    if operation.body or operation.query:
        found.add(problems.Invalid)
    if operation.limit:
        found.add(problems.RateLimited)
    if has_path_parameters:
        found.add(problems.NotFound)
    return sorted(found, key=lambda problem: (problem.status, problem.code))


def responses(components: Components, possible: list[type[Problem]]) -> dict[str, Schema]:
    return {
        str(status): _response(components, list(group))
        for status, group in groupby(possible, lambda problem: problem.status)
    }


def any_problem(components: Components) -> Schema:
    """For a view that does not say how it may fail."""
    return {"description": "A refusal or a failure.", "content": {CONTENT_TYPE: {"schema": _problem(components)}}}


def _response(components: Components, group: list[type[Problem]]) -> Schema:
    code = {"type": "string", "x-extensible-enum": [problem.code for problem in group]}
    schema = {"allOf": [_problem(components), {"type": "object", "properties": {"code": code}}]}
    response: Schema = {
        "description": "\n\n".join(f"`{problem.code}`: {problem.title}" for problem in group),
        "content": {CONTENT_TYPE: {"schema": schema, "example": group[0]().body()}},
    }
    if group[0].retry_after:
        wait = {"description": "Seconds to wait.", "required": True, "schema": _NUMBER}
        response["headers"] = {"Retry-After": wait}
    return components.named("Or".join(problem.__name__ for problem in group), response, section="responses")


def _problem(components: Components) -> Schema:
    if components.has("Problem"):
        return {"$ref": SCHEMAS + "Problem"}
    text, number = {"type": "string"}, _NUMBER
    always = {
        "type": text,
        "title": text,
        "status": number,
        "code": {**text, "description": "Stable: branch on this."},
        "detail": {**text, "description": "The cause, for a person to read."},
    }
    sometimes = {
        "errors": {
            "type": "object",
            "additionalProperties": {"type": "array", "items": text},
            "description": "What is wrong, by field.",
        },
        "error_codes": {
            "type": "object",
            "additionalProperties": {"type": "array", "items": text},
            "description": "A stable code for each message in `errors`, in the same shape.",
        },
        "index": {**number, "description": "Of the malformed or illegal move in the batch."},
        "move": {**text, "description": "The illegal move."},
        "rule": {**text, "description": "The rule that it broke."},
        "session": components.of(Session),
        "stored": components.of(StoredValue | None),
        "banned_until": {**text, "format": "date-time", "description": "The end of a ban that has one."},
        "retry_after": {**number, "description": "The same as the Retry-After header."},
    }
    schema = {"description": "RFC 9457 problem details.", "properties": always | sometimes, "required": list(always)}
    return components.named("Problem", {"type": "object", **schema})
