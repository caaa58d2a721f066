# packages: age
age-keygen -o key 2>/dev/null
checked age --encrypt --identity key -o message words.txt
checked age --decrypt --identity key message | cksum
