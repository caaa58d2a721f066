# packages: git-lfs git
git init -q
checked git-lfs clean <picture.ppm >pointer
checked git-lfs smudge <pointer | cksum
