@echo off
rem Runs bootstrap.py with the Python that this computer has. Without one, `python` only points to the Microsoft Store.
setlocal
if not defined PYTHON py -3 -c "" >nul 2>nul && set "PYTHON=py"
if not defined PYTHON python -c "" >nul 2>nul && set "PYTHON=python"
if not defined PYTHON (
  echo Elsewhen needs Python 3.11 or later. Install it from python.org, and start this again. 1>&2
  exit /b 1
)
"%PYTHON%" "%~dp0bootstrap.py" %*
