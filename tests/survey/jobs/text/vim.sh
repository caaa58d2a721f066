# packages: vim
checked vim.basic -u NONE -i NONE -es -c '%s/ka/KA/g' -c sort -c '1,100!rev' -c wq words.txt
cksum words.txt
