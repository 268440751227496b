@"%~dp0bootstrap.cmd" bundle %*
