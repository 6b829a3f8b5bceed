"""Times the real bot against a floor: python -m benchmarks --help

Keep this file free of imports: the floor's process loads it, and that process's memory is measured.
"""
