# packages: duktape
checked duk -e 'var a = []; for (var i = 0; i < 5000; i++) a.push("n" + i * i % 997); print(a.sort().join())'
