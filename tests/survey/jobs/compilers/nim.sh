# packages: nim
echo 'proc fib(n: int): int = (if n < 2: n else: fib(n - 1) + fib(n - 2))
static: echo fib(15)' >fib.nim
checked nim check --hints:off fib.nim
