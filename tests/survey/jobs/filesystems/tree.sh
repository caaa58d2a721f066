# packages: tree
checked tree -sJ tree/text
