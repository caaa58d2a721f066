# packages: pypy3
checked pypy3 -c '
import collections
print(collections.Counter(open("words.txt").read().split()).most_common(3))
print(sum(i * i % 7 for i in range(500000)))'
