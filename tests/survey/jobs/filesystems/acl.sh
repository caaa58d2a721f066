# packages: acl
setfacl -m u::rw words.txt 2>/dev/null || skip '/tmp has no access control lists'
checked setfacl -R -m "u:$(id -u):r" tree/text
checked getfacl tree/text/words.txt
