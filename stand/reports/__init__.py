"""Renderers. They show a decision and decide nothing, and all wording lives here."""
