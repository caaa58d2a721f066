# packages: openjdk-17-jdk-headless
checked jar --create --file tree.jar tree
jar --list --file tree.jar | sort
