"""Two settings of the process that each make CTranslate2 about a tenth faster."""

import ctypes
import os
import platform

import numpy as np

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # as in glibc's malloc.h


def tune_process() -> None:
    """Call it before the first model is loaded."""
    features = np.show_config(mode="dicts")["SIMD Extensions"].get("found", ())
    if {"AVX512_SKX", "X86_V4"}.intersection(features):  # left alone, it stops at AVX2
        os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")
    if platform.libc_ver()[0] == "glibc":
        # Each layer's scratch space would otherwise go back to the kernel, and be faulted in again for the next.
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_MMAP_THRESHOLD, 16 * 2**20)
        mallopt(_TRIM_THRESHOLD, 32 * 2**20)
