# packages: python3
checked python3 -c '
import asyncio, collections, ctypes, hashlib, lzma, multiprocessing, sqlite3, subprocess
words = open("words.txt").read().split()
print(collections.Counter(words).most_common(3))
print(hashlib.sha256(lzma.compress(" ".join(words).encode(), preset=1)).hexdigest())
with multiprocessing.Pool(2) as pool:
    print(sum(pool.map(len, words)))
with sqlite3.connect("words.db") as db:
    db.execute("create table t(word)")
    db.executemany("insert into t values(?)", zip(words))
    print(db.execute("select count(distinct word) from t").fetchone())
print(ctypes.CDLL("libc.so.6").strlen(b"kalomi"), subprocess.check_output(["wc", "words.txt"]))
print(asyncio.run(asyncio.to_thread(sorted, words))[-1])'
