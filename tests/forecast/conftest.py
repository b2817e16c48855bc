from tests.pictures.conftest import terminal

__all__ = ["terminal"]
