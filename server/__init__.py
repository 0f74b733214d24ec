"""Our own server: granian, a gateway to the Flask app, and their processes. It does not import Numba."""
