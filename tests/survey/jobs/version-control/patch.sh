# packages: diffutils patch diffstat
checked_exits 1 diff -u words.txt edited.txt >changes
checked diffstat changes
checked patch words.txt changes
checked cmp words.txt edited.txt
