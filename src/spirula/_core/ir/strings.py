"""SPIR-V's strings are UTF-8. Bytes that aren't UTF-8 survive as surrogates."""

from __future__ import annotations


def encode_text(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def decode_text(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")
