"""Single pictures: decoding them, their faces, their copies and where they lie."""
