"""A run at other thresholds than the deployed one."""
