"""Where scores come from, and the summary that one pass over them keeps."""
