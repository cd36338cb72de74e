"""Values with arrays in them, as msgpack: for the sandbox's wire and the results file.

Unpacking runs no code, so it is safe on bytes from a plugin or a stranger's file. It raises
`ValueError` on anything malformed.
"""

import struct
from functools import cache
from typing import Any

import numpy as np
from msgspec import msgpack

from arena.rules.arrays import frozen

DTYPES = tuple(map(np.dtype, ["<f8", "<i8", "?", "<f4"]))
"""An array is an extension whose code is its place here; add only at the end."""


def _pack_array(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    if not isinstance(value, np.ndarray) or value.dtype not in DTYPES:
        raise TypeError(f"cannot pack {type(value).__name__}")
    shape = struct.pack(f"<{value.ndim + 1}Q", value.ndim, *value.shape)
    return msgpack.Ext(DTYPES.index(value.dtype), shape + value.tobytes())


def _unpack_array(code: int, data: memoryview) -> Any:
    try:
        shape = struct.unpack_from(f"<{data[0]}Q", data, 8)
        cells = bytes(data[8 + 8 * len(shape) :])  # a copy: aligned, and free of the buffer
        return frozen(np.frombuffer(cells, DTYPES[code]).reshape(shape))
    except (IndexError, OverflowError, struct.error) as error:
        raise ValueError("malformed array") from error


@cache
def _decoder(kind: Any) -> msgpack.Decoder[Any]:
    return msgpack.Decoder(kind, ext_hook=_unpack_array, dec_hook=lambda _, array: array)


pack = msgpack.Encoder(enc_hook=_pack_array).encode


def unpack(data: bytes, kind: Any = Any) -> Any:
    """The value, checked against the type `kind`."""
    return _decoder(kind).decode(data)
