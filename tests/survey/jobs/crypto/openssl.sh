# packages: openssl
checked openssl genpkey -algorithm ec -pkeyopt ec_paramgen_curve:P-256 -out key
checked openssl dgst -sign key -out signature words.txt
checked openssl dgst -prverify key -signature signature words.txt
