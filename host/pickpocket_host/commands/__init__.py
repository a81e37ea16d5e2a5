"""One module for each `pickpocket` command, each offering a click `command`."""
