# packages: cmark
checked cmark notes.md
