"""Runs the figure scripts and labs of a book."""

WORKER = "jopan.compute.worker"
