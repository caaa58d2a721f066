# packages: python3 python3-greenlet
# Greenlets copy slices of the C stack to the heap and back.
checked python3 -c '
import greenlet, os
def echo(line):
    while True:
        os.write(1, line)
        line = greenlet.getcurrent().parent.switch()
workers = [greenlet.greenlet(echo) for _ in range(20)]
for number, line in enumerate(open("table.csv", "rb")):
    workers[number % 20].switch(line)'
