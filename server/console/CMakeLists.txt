# Builds the console into cofferd.
