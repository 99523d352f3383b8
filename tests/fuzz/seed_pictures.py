"""The smallest pictures that reach each part of their readers."""
import struct
import zlib


def png(side: int, deep_grey: bool = False) -> bytes:
    def chunk(tag: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + tag + data + struct.pack(">I", zlib.crc32(tag + data))

    depth, kind, pixel_size = (16, 0, 2) if deep_grey else (8, 6, 4)
    row = b"\0" + bytes(255 - i * 37 % 256 for i in range(side * pixel_size))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, depth, kind, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(row * side)) + chunk(b"IEND", b""))


def jpeg() -> bytes:
    """One grey block. Each Huffman table has one code of one bit: no change of level, and the end of the block."""
    def segment(marker: int, data: bytes) -> bytes:
        return struct.pack(">BBH", 0xFF, marker, len(data) + 2) + data

    one_code = bytes([1] + [0] * 15 + [0])
    return (b"\xff\xd8" + segment(0xDB, bytes([0] + [1] * 64)) + segment(0xC0, bytes([8, 0, 8, 0, 8, 1, 1, 0x11, 0]))
            + segment(0xC4, b"\x00" + one_code + b"\x10" + one_code) + segment(0xDA, bytes([1, 1, 0, 0, 63, 0]))
            + b"\x3f\xff\xd9")


def tgas() -> dict[str, bytes]:
    def header(kind: int, bits: int, flags: int, palette: int = 0) -> bytes:
        return struct.pack("<BBBHHBHHHHBB", 2, palette > 0, kind, 0, palette, 24 if palette else 0, 0, 0, 3, 2, bits,
                           flags) + b"id"

    return {
        "plain": header(2, 24, 0) + bytes(range(18)),
        "runs": header(10, 32, 0x28) + b"\x83abcd\x01efghijkl",
        "short": header(2, 16, 0x11) + bytes(range(12)),
        "palette": header(9, 8, 0, palette=2) + b"abcdef\x83\x01\x01\x00\x01",
        "grey": header(3, 8, 0x20) + bytes(range(6)),
    }


def radiances() -> dict[str, bytes]:
    head = b"#?RADIANCE\n# A remark\nEXPOSURE=2\nFORMAT=32-bit_rle_rgbe\n\n"
    return {
        "plain": head + b"-Y 2 +X 2\n" + b"abc\x80" * 4,
        "runs": head + b"+Y 2 -X 8\n" + (b"\x02\x02\x00\x08" + b"\x85a\x03bcd" * 3 + b"\x88\x81") * 2,
        "old-runs": head + b"-Y 1 +X 4\n" + b"abc\x80\x01\x01\x01\x03",
    }
