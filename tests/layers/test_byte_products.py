"""Every processor's instruction gives the same exact sums."""

import llvmlite.binding as llvm
import numba
import numpy
import pytest
from llvmlite import ir
from numba.core.registry import cpu_target

from spacy_hudep.layers.byte_products import (
    METHODS,
    PORTABLE,
    WEIGHT_RANGE,
    by_register,
    choose_method,
)
from spacy_hudep.layers.lanes import instruction, load, store

FEATURES = cpu_target.target_context.codegen().magic_tuple()[2].split(",")
RUNNABLE = {name: method for name, method in METHODS.items() if f"+{name}" in FEATURES}


@pytest.mark.parametrize("name", ["portable", *RUNNABLE])
def test_the_sums_are_exact_for_narrow_and_wide_vectors(name):
    method = RUNNABLE.get(name, PORTABLE)

    @instruction
    def add(typing, sums, inputs, weights):
        return sums(sums, sums, sums), lambda _, builder, __, x: by_register(builder, method, *x)

    @numba.njit
    def run(sums, inputs, weights):
        store(sums, 0, add(load(sums, 0, 64), load(inputs, 0, 64), load(weights, 0, 64)))
        store(sums, 64, add(load(sums, 64, 2), load(inputs, 64, 2), load(weights, 64, 2)))

    random = numpy.random.default_rng(0)
    inputs = random.integers(-127, 128, (66, 4)) + method.zero_point
    weights = random.integers(-WEIGHT_RANGE, WEIGHT_RANGE + 1, (66, 4))
    inputs[:2], weights[0], weights[1] = 127 + method.zero_point, WEIGHT_RANGE, -WEIGHT_RANGE
    sums = numpy.arange(66, dtype="int32")
    run(sums, inputs.astype("uint8").view("int32"), weights.astype("int8").view("int32"))
    assert sums.tolist() == (numpy.arange(66) + (inputs * weights).sum(axis=1)).tolist()


@pytest.mark.parametrize(
    ("triple", "processor", "features", "expected"),
    [
        ("x86_64-linux-gnu", "cascadelake", "+avx2,+avx512bw,+avx512vnni", "vpdpbusd"),
        ("x86_64-linux-gnu", "alderlake", "+avx2,+avxvnni,-avx512vnni", "vpdpbusd"),
        ("x86_64-linux-gnu", "skylake-avx512", "+avx2,+avx512bw", "vpmaddubsw"),
        ("x86_64-windows-msvc", "haswell", "+avx2,-avxvnni", "vpmaddubsw"),
        ("x86_64-linux-gnu", "nehalem", "+ssse3", "pmaddubsw"),
        ("x86_64-linux-gnu", "generic", "", "pmullw"),
        ("arm64-apple-darwin", "apple-m1", "", "sdot"),
        ("aarch64-linux-gnu", "neoverse-n1", "+neon,+dotprod", "sdot"),
        ("aarch64-linux-gnu", "cortex-a72", "+neon", "mul"),
    ],
)
def test_other_processors_get_code_that_they_have(triple, processor, features, expected):
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    method, module = choose_method(processor, features), ir.Module()
    lanes = ir.VectorType(ir.IntType(32), method.columns)
    function = ir.Function(module, ir.FunctionType(lanes, [lanes] * 3), "add")
    builder = ir.IRBuilder(function.append_basic_block())
    builder.ret(by_register(builder, method, *function.args))
    machine = llvm.Target.from_triple(triple).create_target_machine(processor, features)
    assert expected in machine.emit_assembly(llvm.parse_assembly(str(module)))
