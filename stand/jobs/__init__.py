"""A folder for each job, with all that is its own. `stand.registry` says how one joins in."""
