@"%~dp0bootstrap.cmd" test %*
