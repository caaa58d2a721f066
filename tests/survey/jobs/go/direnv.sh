# packages: direnv
echo 'export LINES_OF_WORDS=$(wc -l <words.txt)' >.envrc
checked direnv allow
checked direnv exec . printenv LINES_OF_WORDS
