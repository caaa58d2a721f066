# packages: sqop
checked sqop generate-key kalo >key
checked sqop extract-cert <key >certificate
checked sqop encrypt certificate <words.txt >message
checked sqop decrypt key <message | cksum
