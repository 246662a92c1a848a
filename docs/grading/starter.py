"""Write the loop, then: perceptron grade --program "python3 starter.py"."""

count, n, eta = map(int, input().split())
rows = [list(map(int, input().split())) for _ in range(count)]
x = [row[:n] for row in rows]  # x[i][j] is feature j of sample i
y = [row[n] for row in rows]  # +1 or -1
w, b = [0] * n, 0


def show() -> None:
    """Call this after each update."""
    print(*w, b)


# Your loop goes here.
