"""The stand's jobs: each plans its trials, has the engine run them, and judges."""
