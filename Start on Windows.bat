@echo off
rem Double-click this on Windows. It finds Python, starts the club and opens the browser.
setlocal
title Pepan Durak
if not exist "%~dp0run.py" goto unpack

rem Each is tried by running it, because "python" may be a stub that leads to the Microsoft Store.
rem The newest that Django and Twisted list comes first, and one that they do not list last.
for %%v in (3.14 3.13 3.12 3.11 3.15) do call :try py -%%v
call :try python
call :try py
if not defined PEPAN_PYTHON goto install

%PEPAN_PYTHON% "%~dp0run.py" serve --open %*
if not errorlevel 1 exit /b 0
goto wait

:try
if defined PEPAN_PYTHON exit /b
%* -c "import tomllib" <nul >nul 2>nul
if "%errorlevel%"=="0" set "PEPAN_PYTHON=%*"
exit /b

:unpack
echo This file is still inside the ZIP, or was moved away from its folder.
echo Right-click the ZIP, choose "Extract All", and start the file in the new folder.
goto wait

:install
echo Pepan Durak needs Python, which is free: 3.14 is best, and 3.11 to 3.15 work.
echo Install it from https://www.python.org/downloads/ and then start this file again.

:wait
echo.
pause
exit /b 1
