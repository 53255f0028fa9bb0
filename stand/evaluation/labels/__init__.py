"""What is wrong with the data: labels, copies and useless images."""
