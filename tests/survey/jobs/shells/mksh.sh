# packages: mksh
checked mksh -c 'set -A names $(cut -d , -f 2 table.csv); for name in "${names[@]}"; do print ${name/ka/KA}; done'
