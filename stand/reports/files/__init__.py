"""Files for other programs: JUnit, scores, tables and figures."""
