# packages: xmlstarlet
checked xmlstarlet edit --delete '//record[@score < 90]' records.xml
