"""Pictures: data in, PNG bytes out."""
