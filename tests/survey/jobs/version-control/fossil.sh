# packages: fossil
export USER=kalo
checked fossil init words.fossil >/dev/null
cd tree || exit
checked fossil open --force ../words.fossil >/dev/null
checked fossil add .
checked fossil commit -m First >/dev/null
checked fossil cat text/words.txt | cksum
