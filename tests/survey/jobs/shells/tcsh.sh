# packages: tcsh
printf 'foreach file (tree/*/*)\necho $file:t `wc -l <$file`\nend\n' >count.csh
checked tcsh -f count.csh
