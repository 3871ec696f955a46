# The stackglass command.
