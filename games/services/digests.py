import hashlib


def digest(*request: object) -> str:
    """A short fingerprint by which a repeated request is known."""
    return hashlib.blake2b(ascii(request).encode(), digest_size=16).hexdigest()
