"""The sentences for the records' codes and numbers."""
