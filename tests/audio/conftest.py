from tests.pulse import pulse, pulse_server  # noqa: F401
