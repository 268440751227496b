@echo off
rem Runs bootstrap.py with the Python that this computer has. Without one, `python` only points to the Microsoft Store.
setlocal
if defined PYTHON goto found
set "PYTHON=py"
py -c pass >nul 2>nul
if %errorlevel%==0 goto found
set "PYTHON=python"
python -c pass >nul 2>nul
if %errorlevel%==0 goto found
echo Elsewhen needs Python 3.11 or later. Install it from python.org, and start this again.
exit /b 1

:found
"%PYTHON%" "%~dp0bootstrap.py" %*
