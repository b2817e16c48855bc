"""Past closing lines, from the public file that one volunteer keeps."""
