# packages: rclone
checked rclone --quiet sync tree copy
checked rclone --quiet md5sum copy | sort
