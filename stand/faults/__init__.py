"""Fault trees: their events, the perturbations behind them, and the images to test."""
