# packages: zopfli
checked zopfli -c table.csv | gzip -d | cksum
