@echo off
rem With arguments there is no `call`, which would expand their percent signs a second time.
if not "%~1"=="" "%~dp0bootstrap.cmd" play %*
rem A double click gives no arguments, and its window would close on an error.
call "%~dp0bootstrap.cmd" play
if errorlevel 1 (
  pause
  exit /b 1
)
