"""Prints the kernel for an f16 GEMM, through the C interface.

    python3 select_kernel.py tuned_logic.gemmlogic mi300x 8192 8192 8192
"""

import ctypes as c
import sys

TYPE_F16 = 5


class Problem(c.Structure):
    _fields_ = [
        ("struct_size", c.c_uint32),
        ("flags", c.c_uint32),
        ("m_n_k_batch", c.c_int64 * 4),
        ("leading_dimensions_and_strides", c.c_int64 * 10),
        ("workspace", c.c_uint64),
        ("splitk_wgm", c.c_int32 * 2),
        ("a_b_c_d_types", c.c_uint8 * 4),
        ("other_enumerations", c.c_uint8 * 12),
    ]


class SolutionInfo(c.Structure):
    _fields_ = [
        ("struct_size", c.c_uint32),
        ("flags", c.c_uint32),
        ("fingerprint", c.c_uint64),
        ("index", c.c_int64),
        ("kernel_name", c.c_char_p),
        ("other_fields", c.c_uint8 * 64),
    ]


def select_kernel(path: str, device: str, m: int, n: int, k: int) -> str:
    api = c.CDLL("libgemmlogic.so.0")
    error = c.create_string_buffer(512)

    def call(name: str, *arguments: object) -> None:
        if api["gemmlogic_" + name](*arguments, error) != 0:
            raise RuntimeError(error.value.decode(errors="replace"))

    problem = Problem(c.sizeof(Problem), m_n_k_batch=(m, n, k, 1), workspace=128 << 20)
    problem.a_b_c_d_types[:] = [TYPE_F16] * 4
    library, selector = c.c_void_p(), c.c_void_p()
    solution, info = (c.c_uint64 * 4)(), SolutionInfo(c.sizeof(SolutionInfo))
    try:
        call("library_open", path.encode(), c.byref(library))
        call("bind", library, device.encode(), None, c.byref(selector))
        call("select", selector, c.byref(problem), solution)
        call("solution_describe", solution, c.byref(info))
        return str(info.kernel_name, "utf-8")
    finally:
        api.gemmlogic_selector_free(selector)
        api.gemmlogic_library_free(library)


if __name__ == "__main__":
    if len(sys.argv) != 6:
        sys.exit(__doc__)
    print(select_kernel(sys.argv[1], sys.argv[2], *map(int, sys.argv[3:])))
