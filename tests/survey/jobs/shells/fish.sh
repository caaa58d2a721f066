# packages: fish
checked fish --no-config -c 'for file in tree/*/*; echo $file (string match -r "ka\w+" <$file | count); end | sort'
