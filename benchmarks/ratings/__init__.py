"""How well ratings find the skill of simulated members: python -m benchmarks.ratings"""
