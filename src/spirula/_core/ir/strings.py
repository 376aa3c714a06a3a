"""SPIR-V's strings: UTF-8, zero-terminated and packed into words. Bytes that aren't UTF-8 survive as surrogates."""

from __future__ import annotations


def encode_text(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def pack_bytes(data: bytes) -> list[int]:
    words: list[int] = []
    word = 0
    for index in range(len(data)):
        word |= data[index] << (8 * (index & 3))
        if index & 3 == 3:
            words.append(word)
            word = 0
    words.append(word)
    return words


def encode_words(text: str) -> list[int]:
    return pack_bytes(encode_text(text))


def decode_words(words: list[int]) -> str:
    codes: list[int] = []
    for index in range(4 * len(words)):
        code = words[index >> 2] >> (8 * (index & 3)) & 0xFF
        if code == 0:
            break
        codes.append(code)
    return bytes(codes).decode("utf-8", "surrogateescape")
