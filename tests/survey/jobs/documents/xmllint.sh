# packages: libxml2-utils
checked xmllint --xpath '//record[@score > 90]' records.xml
