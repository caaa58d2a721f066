# packages: rpm
printf 'Name: words\nVersion: 1\nRelease: 1\nSummary: s\nLicense: MIT\nBuildArch: noarch\n%%description\nd\n%%files\n' >words.spec
checked rpmbuild --quiet -bb words.spec
checked rpm --dbpath "$PWD/db" -qp rpmbuild/RPMS/noarch/*.rpm
