# packages: cvs
export CVSROOT="$PWD/repository"
checked cvs init
(cd tree && checked cvs -Q import -m First words vendor start)
checked cvs -Q checkout -p words/text/words.txt | cksum
