# packages: lsof
exec 7<words.txt
checked lsof -w -a -p $$ -d 7 -F n | grep ^n
