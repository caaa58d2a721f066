# packages: libc-bin locales
checked localedef -i C -f ISO-8859-1 ./latin
cksum latin/LC_CTYPE
