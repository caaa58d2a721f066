# packages: git
export GIT_AUTHOR_DATE='1000000000 +0000' GIT_COMMITTER_DATE='1000000000 +0000'
git init -q
checked git add tree
checked git -c user.name=Kalo -c user.email=kalo@example.org commit -qm First
checked git gc -q
cp edited.txt tree/text/words.txt
checked git diff HEAD
checked git log
