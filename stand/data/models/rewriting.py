"""Changes to the ONNX graph of the detector YuNet. A model under test is never changed."""

import struct
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from stand.common.protobuf import contents, message

# The numbers of fields and types in onnx.proto.
_GRAPH, _NODE, _CONSTANT, _INPUT, _OUTPUT, _INNER_SHAPES = 7, 1, 5, 11, 12, 13
_NAME, _TYPE, _DIMENSION, _LENGTH, _SYMBOL = 1, 2, 1, 1, 2
_TAKES, _GIVES, _OPERATION, _ATTRIBUTE = 1, 2, 4, 5
_INTEGER, _KIND, _AN_INTEGER = 3, 20, 2
_INT64, _CONSTANT_NAME, _BYTES = 7, 8, 9

_Field = tuple[int, Any]


class _Node(NamedTuple):
    field: _Field
    operation: bytes
    inputs: list[bytes]
    output: bytes
    attributes: list[bytes]


def with_any_size(model: bytes) -> bytes:
    """An ONNX model of floats, for one colour image of any height and width.

    The rest of the input's shape stays, since ONNX Runtime chooses quicker kernels by it.
    """
    sides = (_LENGTH, 1), (_LENGTH, 3), (_SYMBOL, "height"), (_SYMBOL, "width")
    image = message(*((_DIMENSION, message(side)) for side in sides))
    tensors = {_INPUT: message((1, 1), (2, image)), _OUTPUT: message((1, 1))}

    def freed(graph: list[_Field]) -> Iterator[_Field]:
        for number, value in graph:
            if number in tensors:
                name = dict(contents(value))[_NAME]
                yield number, message((_NAME, name), (_TYPE, message((1, tensors[number]))))
            elif number != _INNER_SHAPES:
                yield number, value

    return _changed(model, freed)


def with_joint_heads(model: bytes, levels: Iterable[Mapping[str, int]]) -> bytes:
    """Each level names its outputs and their channels. One wide head is quicker than four narrow.

    A head is a convolution of the level's features, and then one of each channel by itself. Any
    other, such as a quantised one, stays as it is.
    """

    def joined(graph: list[_Field]) -> list[_Field]:
        nodes = {node.output: node for node in (_read(f) for f in graph if f[0] == _NODE)}
        for level in levels:
            heads = [head for name in level if (head := _head(nodes, name.encode()))]
            if len(heads) == len(level) and len({head[0].inputs[0] for head in heads}) == 1:
                replaced = {node.field for head in heads for node in head}
                graph = [*(f for f in graph if f not in replaced), *_joint(heads, level.values())]
        return graph

    return _changed(model, joined)


def _head(nodes: Mapping[bytes, _Node], output: bytes) -> tuple[_Node, _Node] | None:
    def convolution(giving: bytes) -> _Node | None:
        node = nodes.get(giving)
        return node if node and node.operation == b"Conv" and len(node.inputs) == 3 else None

    while output in nodes and nodes[output].operation in (b"Sigmoid", b"Reshape", b"Transpose"):
        output = nodes[output].inputs[0]
    last = convolution(output)
    return (first, last) if last and (first := convolution(last.inputs[0])) else None


def _joint(heads: Sequence[tuple[_Node, _Node]], widths: Collection[int]) -> Iterator[_Field]:
    """ONNX Runtime puts the weights together once, as it loads the model."""
    source = heads[0][0].inputs[0]
    for layer, groups in zip(zip(*heads, strict=True), (1, sum(widths)), strict=True):
        joint, *weights = (layer[0].output + end for end in (b" joint", b" weights", b" biases"))
        for at, name in enumerate(weights, 1):
            yield _node(b"Concat", [node.inputs[at] for node in layer], name, axis=0)
        kept = (each for each in layer[0].attributes if dict(contents(each))[_NAME] != b"group")
        yield _node(b"Conv", [source, *weights], joint, *kept, group=groups)
        source = joint
    for (_, last), width, end in zip(heads, widths, accumulate(widths), strict=True):
        name, own = last.output + b" channels", struct.pack(f"<{width}q", *range(end - width, end))
        constant = (_DIMENSION, width), (_TYPE, _INT64), (_CONSTANT_NAME, name), (_BYTES, own)
        yield _CONSTANT, message(*constant)
        yield _node(b"Gather", [source, name], last.output, axis=1)


def _read(field: _Field) -> _Node:
    own = contents(field[1])
    inputs, attributes = ([v for n, v in own if n == wanted] for wanted in (_TAKES, _ATTRIBUTE))
    return _Node(field, dict(own)[_OPERATION], inputs, dict(own)[_GIVES], attributes)


def _node(
    operation: bytes, inputs: Iterable[bytes], output: bytes, *attributes: bytes, **integers: int
) -> _Field:
    more = (message((_NAME, k), (_INTEGER, v), (_KIND, _AN_INTEGER)) for k, v in integers.items())
    parts = [(_TAKES, each) for each in inputs] + [(_ATTRIBUTE, a) for a in (*attributes, *more)]
    return _NODE, message(*parts, (_GIVES, output), (_OPERATION, operation))


def _changed(model: bytes, change: Callable[[list[_Field]], Iterable[_Field]]) -> bytes:
    parts = contents(model)
    return message(*((n, message(*change(contents(v))) if n == _GRAPH else v) for n, v in parts))
