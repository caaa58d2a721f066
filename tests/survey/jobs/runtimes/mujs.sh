# packages: mujs
cat >sort.js <<'END'
print(read("words.txt").split("\n").slice(0, 500).sort().join("\n"))
END
checked mujs sort.js
