# packages: fzf
checked fzf --filter kalomi <words.txt
