"""An ONNX Runtime session that multiplies 8-bit rows by one fixed 8-bit matrix."""

import os
from typing import Any

from numpy import ndarray

_UINT8, _INT8, _INT32 = 2, 3, 6


def product_session(W: ndarray, zero_point: int) -> Any:
    """A session from the input "X" (uint8) to the output "sums", `(X - zero_point) @ W`."""
    # The official builds report usage to Microsoft unless this is set before they start.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    options.enable_cpu_mem_arena = False
    graph = _product_graph(W, zero_point)
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def _product_graph(W: ndarray, zero_point: int) -> bytes:
    """Field numbers are those of onnx.proto. The onnx package takes half a second to import."""

    def constant(name: bytes, kind: int, shape: tuple[int, ...], data: bytes) -> bytes:
        return _message(*((1, size) for size in shape), (2, kind), (8, name), (9, data))

    def variable(name: bytes, kind: int) -> bytes:
        return _message((1, name), (2, _message((1, _message((1, kind))))))

    node = _message((1, b"X"), (1, b"W"), (1, b"zero"), (2, b"sums"), (4, b"MatMulInteger"))
    graph = _message(
        (1, node),
        (2, b"product"),
        (5, constant(b"W", _INT8, W.shape, W.tobytes())),
        (5, constant(b"zero", _UINT8, (), bytes([zero_point]))),
        (11, variable(b"X", _UINT8)),
        (12, variable(b"sums", _INT32)),
    )
    ir_version, operator_set = 7, 13
    return _message((1, ir_version), (7, graph), (8, _message((2, operator_set))))


def _message(*fields: tuple[int, int | bytes]) -> bytes:
    return b"".join(
        _varint(number << 3) + _varint(value)
        if isinstance(value, int)
        else _varint(number << 3 | 2) + _varint(len(value)) + value
        for number, value in fields
    )


def _varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)
