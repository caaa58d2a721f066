# packages: par2
checked par2 create -qq -b50 -r20 words.txt
printf damage | dd of=words.txt conv=notrunc status=none
checked par2 repair -qq words.txt.par2
cksum words.txt
