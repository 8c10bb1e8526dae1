"""Authenticated encryption of any bytes, as text whose length says little about them."""

import base64
import secrets

NAME = "chacha20-poly1305"  # a Pi 4 has no AES in hardware

_NONCE = 12
_SMALLEST = 4096  # a lone dose fits, with or without a disguise


def encrypt(key: bytes, content: bytes) -> bytes:
    # Imported here, so that a data folder never pays for it.
    from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

    padded = (content + b"\x80").ljust(max(_SMALLEST, 2 ** len(content).bit_length()), b"\0")
    nonce = secrets.token_bytes(_NONCE)
    return base64.b64encode(nonce + ChaCha20Poly1305(key).encrypt(nonce, padded, None))


def decrypt(key: bytes, text: bytes) -> bytes | None:
    """None if the text was changed, or made with another key."""
    from cryptography.exceptions import InvalidTag
    from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

    try:
        raw = base64.b64decode(text, validate=True)
        padded = ChaCha20Poly1305(key).decrypt(raw[:_NONCE], raw[_NONCE:], None)
    except (ValueError, InvalidTag):
        return None
    return padded.rpartition(b"\x80")[0]
