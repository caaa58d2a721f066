# packages: pandoc
head -n 200 notes.md | checked pandoc --to latex
