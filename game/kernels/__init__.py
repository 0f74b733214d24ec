"""The rules and symmetries over boards that are single integers, compiled with Numba."""
