"""Compiling with Numba. It stands apart because importing it is slow."""

from .decorators import batch_kernel, helper, kernel, trailing_zeros

__all__ = ["batch_kernel", "helper", "kernel", "trailing_zeros"]
