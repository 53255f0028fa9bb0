"""The gallery that will be deployed, and the data that it takes."""
