"""What a move costs, on real servers and sockets: python -m benchmarks.speed"""
