# packages: zoxide
checked zoxide add tree/text
checked zoxide query text
