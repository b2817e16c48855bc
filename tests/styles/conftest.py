from tests.pictures.conftest import cast, press, terminal

__all__ = ["cast", "press", "terminal"]
