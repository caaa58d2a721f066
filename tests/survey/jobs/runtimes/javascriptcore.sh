# packages: libjavascriptcoregtk-4.0-bin
checked jsc -e 'let sum = 0; for (let i = 0; i < 2e6; i++) sum = (sum + i * i) % 9973;
gc(); print(sum, new Set(readFile("words.txt").split(/\s/)).size)'
