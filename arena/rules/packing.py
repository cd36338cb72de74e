"""Packs values that hold arrays as msgpack, for the sandbox's messages and the results file.

Unpacking runs no code, so it is safe on bytes from a plugin or a stranger's file. It raises
`ValueError` on anything malformed.
"""

import struct
from functools import cache, lru_cache
from typing import Any

import numpy as np
from msgspec import msgpack

from arena.rules.sparse import Sparse

DTYPES = tuple(map(np.dtype, ["<f8", "<i8", "?", "<f4"]))
"""The array types that can be packed. Each one's index is its stored code, so only append."""
SPARSE = 100
"""The code of the extension that holds a `Sparse`."""
NARROW = np.intp().itemsize < 8
"""True if NumPy's usual integers have 32 bits, as in WebAssembly. They are still packed as 64."""


@lru_cache(maxsize=64)  # a match sends the same few shapes in every round
def _array_header(dtype: np.dtype[Any], shape: tuple[int, ...]) -> tuple[int, bytes]:
    if dtype not in DTYPES:
        raise TypeError(f"cannot pack an array of {dtype}")
    return DTYPES.index(dtype), struct.pack(f"<{len(shape) + 1}Q", len(shape), *shape)


def _pack_array(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        if NARROW and value.dtype == np.intp:
            value = value.astype(np.int64)
        code, header = _array_header(value.dtype, value.shape)
        return msgpack.Ext(code, header + value.tobytes())
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, Sparse):
        parts = [value.width, len(value.starts)], value.starts, value.indices
        return msgpack.Ext(
            SPARSE, np.concatenate(parts, dtype=DTYPES[1]).tobytes() + value.values.tobytes()
        )
    raise TypeError(f"cannot pack {type(value).__name__}")


def _unpack_array(code: int, data: memoryview) -> Any:
    """Build an array on a copy of the bytes, so that it is aligned and can never be written to."""
    try:
        if code == SPARSE:
            return _unpack_sparse(np.frombuffer(data.tobytes(), DTYPES[1]))
        if data[0] == 1:  # a vector's length follows from its size
            return np.frombuffer(data[16:].tobytes(), DTYPES[code])
        shape = struct.unpack_from(f"<{data[0]}Q", data, 8)
        return np.frombuffer(data[8 + 8 * len(shape) :].tobytes(), DTYPES[code]).reshape(shape)
    except (IndexError, OverflowError, struct.error) as error:
        raise ValueError("malformed array") from error


def _unpack_narrowed(code: int, data: memoryview) -> Any:
    """Use 32 bits for integers that fit, since `np.bincount` and its like refuse wider ones."""
    array = _unpack_array(code, data)
    if code == SPARSE or array.dtype != np.int64:
        return array
    narrowed = array.astype(np.intp)
    narrowed.flags.writeable = False
    return narrowed if np.array_equal(narrowed, array) else array


def _unpack_sparse(words: Any) -> Sparse:
    width, count = words[:2].tolist()
    starts = words[2 : 2 + count]
    indices, values = words[2 + count :].reshape(2, -1)
    ordered = starts[0] == 0 and starts[-1] == len(indices) and (starts[1:] >= starts[:-1]).all()
    if not ordered or width < 0 or indices.view("<u8").max(initial=0) >= width:
        raise ValueError("malformed sparse array")
    starts, indices = starts.astype(np.intp, copy=False), indices.astype(np.intp, copy=False)
    return Sparse(starts, indices, values.view(DTYPES[0]), width)


@cache
def _decoder(kind: Any) -> msgpack.Decoder[Any]:
    hook = _unpack_narrowed if NARROW else _unpack_array
    return msgpack.Decoder(kind, ext_hook=hook, dec_hook=lambda _, array: array)


pack = msgpack.Encoder(enc_hook=_pack_array).encode


def unpack(data: bytes, kind: Any = Any) -> Any:
    """Return the value in the bytes that `pack` made, checked against the type `kind`.

    >>> unpack(pack({"x": np.array([1.0, 2.0])}))
    {'x': array([1., 2.])}
    """
    return _decoder(kind).decode(data)
