from tests.pictures.conftest import cast, press

__all__ = ["cast", "press"]
