# packages: qrencode
head -n 9 words.txt | checked qrencode -o - | cksum
